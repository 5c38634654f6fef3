package dev.tailrace.files;

import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link CsvSource.Builder} collected. Immutable.
 *
 * @param decimalMark {@link Conventions#UNKNOWN_MARK} if the file is to show it
 * @param rounding null if nothing may be rounded
 */
record ReadOptions(
        Input input,
        Map<String, String> columns,
        Map<String, List<String>> aliases,
        Set<String> optional,
        List<Character> separators,
        int skipLines,
        @Nullable Charset charset,
        char decimalMark,
        @Nullable DateOrder dateOrder,
        @Nullable TimeUnit timeUnit,
        ZoneId zone,
        @Nullable RoundingMode rounding,
        Consumer<String> notices,
        Messages messages) {}
