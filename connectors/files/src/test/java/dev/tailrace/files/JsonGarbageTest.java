package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class JsonGarbageTest {
    @Test
    void aWarmDecoderAllocatesNothing() throws MalformedException {
        Schema schema = Schema.builder()
                .timestamp("at")
                .string("s")
                .decimal("p", 4)
                .int64("n")
                .timestamp("t")
                .build();
        Format.Decoder decoder = Json.formatBuilder()
                .prefix("at")
                .keep("e", "x")
                .column("p", "l[][0]")
                .column("n", "l[][1]")
                .build()
                .decoder(schema);
        byte[] message =
                "1618677817.5: {\"e\":\"x\",\"s\":\"A-LONG-SYMBOL-é\",\"l\":[[\"1.5\",2],[2.25,3]],\"o\":{\"k\":[1]},\"t\":\"2021-04-17T16:43:37.089Z\"}"
                        .getBytes(UTF_8);
        long[] emitted = {0};
        Reading rows = new Reading(schema) {
            @Override
            public void emit(RowBuilder row) {
                emitted[0]++;
            }
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = -1;
        int rounds = 0;
        for (; rounds < 100 && allocated != 0; rounds++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 2000; i++) {
                decoder.decode(message, 0, message.length, rows);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isZero();
        assertThat(emitted[0]).isEqualTo(4000L * rounds);
    }
}
