package dev.tailrace.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChosenStartTest {
    private static final Schema OFFSET = Schema.builder().int64("offset").build();

    @TempDir
    Path folder;

    @Test
    void aSourceBeginsWhereItFirstChoseToAfterACrashWithNoJournal() {
        List<Object> starts = new ArrayList<>();
        for (long latest : new long[] {7, 9}) {
            Source crashing = new Source() {
                @Override
                public void open(SourceContext context) {
                    RowBuilder position = context.position(OFFSET);
                    if (position.get(OFFSET.int64Field("offset")) == 0) {
                        position.setObject("offset", latest);
                    }
                    starts.add(position.getObject("offset"));
                }

                @Override
                public Progress poll(SourceContext context) {
                    throw new IllegalStateException("crashed");
                }
            };
            Pipeline pipeline = Pipeline.named("latest");
            pipeline.input("in", OFFSET).to((row, context) -> {});

            assertThatThrownBy(() -> pipeline.run(JobOptions.builder()
                            .checkpoints(Checkpoints.in(folder).withoutJournal())
                            .source("in", crashing)
                            .build()))
                    .hasMessageContaining("crashed");
        }
        assertThat(starts).containsExactly(7L, 7L);
    }
}
