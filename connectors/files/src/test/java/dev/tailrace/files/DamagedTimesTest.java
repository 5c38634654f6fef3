package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A short, repeatable run of the fuzz target. */
class DamagedTimesTest {
    private static final String ALPHABET = "0123456789012345-+:./, TZEe";

    @Property(tries = 500, seed = "1")
    void aDamagedTimeIsReadRightOrRefused(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder cell = new StringBuilder(TimeFuzz.SEEDS.get(random.nextInt(TimeFuzz.SEEDS.size())));
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(cell.length());
            cell.replace(
                    at, at + random.nextInt(2), String.valueOf(ALPHABET.charAt(random.nextInt(ALPHABET.length()))));
        }
        TimeFuzz.fuzzerTestOneInput(cell.toString().getBytes(UTF_8));
    }
}
