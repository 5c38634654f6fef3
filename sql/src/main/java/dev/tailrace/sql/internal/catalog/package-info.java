/** The tables and views that statements declare. */
@NullMarked
package dev.tailrace.sql.internal.catalog;

import org.jspecify.annotations.NullMarked;
