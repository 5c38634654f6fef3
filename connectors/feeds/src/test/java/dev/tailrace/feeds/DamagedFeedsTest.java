package dev.tailrace.feeds;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A short, repeatable run of the fuzz targets. */
class DamagedFeedsTest {
    @Property(tries = 300, seed = "1")
    void damagedItchKeepsTheBookConsistent(@ForAll long seed) {
        ItchFuzz.fuzzerTestOneInput(damage(ItchFuzz.seeds(), new Random(seed)));
    }

    @Property(tries = 300, seed = "1")
    void damagedFixReadsTheSameHoweverItArrives(@ForAll long seed) throws Exception {
        FixFuzz.fuzzerTestOneInput(damage(FixFuzz.seeds(), new Random(seed)));
    }

    private static byte[] damage(List<byte[]> seeds, Random random) {
        byte[] bytes = seeds.get(random.nextInt(seeds.size())).clone();
        for (int i = random.nextInt(4); i >= 0; i--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : bytes[random.nextInt(bytes.length)];
        }
        return random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
