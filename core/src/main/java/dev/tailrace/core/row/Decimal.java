package dev.tailrace.core.row;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives a {@code BigDecimal} component of a record its column type, for {@link Schema#of}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Decimal {
    /** Digits in all, up to 38. */
    int precision() default 18;

    /** Digits after the point. */
    int scale();
}
