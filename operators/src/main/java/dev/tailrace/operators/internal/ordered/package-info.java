/** Steps that take each key's rows one by one, in order of event time or of arrival. */
@NullMarked
package dev.tailrace.operators.internal.ordered;

import org.jspecify.annotations.NullMarked;
