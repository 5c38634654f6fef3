package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.OutputMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes UTF-8 CSV with a header. Times are ISO 8601 in UTC, bytes are hexadecimal and NULL is empty. A row allocates
 * nothing, unless it has a decimal of more than 18 digits.
 *
 * <p>Delivery is that of any {@link FileSink}: <b>exactly once</b> to a file in a job with checkpoints, and <b>at least
 * once</b> to a stream.
 *
 * <p>Threading: an instance serves one job.
 */
public sealed class CsvSink extends FileSink permits CsvFileSink {
    CsvSink(SinkPlan plan) {
        super(plan);
    }

    /** Collects options. */
    public static final class Builder {
        private final SinkOptions options;
        private final Set<String> fixedScale = new HashSet<>();
        private char separator = ',';
        private boolean neutralisesFormulas = true;

        Builder(Output output) {
            options = new SinkOptions(output);
        }

        /** A comma by default. */
        public Builder separator(char separator) {
            this.separator = Csv.checkSeparator(separator);
            return this;
        }

        /** Writes these decimal columns with every digit of their scale. Others lose their trailing zeros. */
        public Builder fixedScale(String... columns) {
            fixedScale.addAll(List.of(columns));
            return this;
        }

        /**
         * Writes text exactly as it is. By default, text that a spreadsheet would run as a formula, because it starts
         * with {@code = + - @} or a control character and is not a number, gets an apostrophe in front.
         */
        public Builder keepFormulas() {
            neutralisesFormulas = false;
            return this;
        }

        /** See {@link FileSink.Builder#gzip}. */
        public Builder gzip() {
            options.gzip = true;
            return this;
        }

        /** See {@link FileSink.Builder#changeColumn(String)}. */
        public Builder changeColumn(String name) {
            return changeColumn(name, OutputMode.RETRACT);
        }

        /** See {@link FileSink.Builder#changeColumn(String, OutputMode)}. */
        public Builder changeColumn(String name, OutputMode mode) {
            options.changes(name, mode);
            return this;
        }

        /** See {@link FileSink.Builder#replaceExisting}. */
        public Builder replaceExisting() {
            options.replaces = true;
            return this;
        }

        /** See {@link FileSink.Builder#rolling}. Each file has the header. */
        public Builder rolling(Rollover rule) {
            options.rolling = requireNonNull(rule);
            return this;
        }

        /** Nothing is opened until a job has something to write, or one with checkpoints starts. */
        public CsvSink build() {
            SinkPlan plan = options.plan(new CsvLine.Style(separator, neutralisesFormulas, Set.copyOf(fixedScale)));
            return plan.isSequenced() ? new CsvFileSink(plan) : new CsvSink(plan);
        }
    }
}
