package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Real tick files against bars computed elsewhere. Their licences keep the files out of this repository. */
class MarketDataTest {
    private static final Path DATA = Path.of(System.getProperty("tailrace.data", "../../shared/data"));

    @TestFactory
    Stream<DynamicTest> realFilesGiveTheExpectedBarsByteForByte() throws IOException {
        Path cases = DATA.resolve("cases.tsv");
        assumeTrue(Files.exists(cases), "There is no " + cases + ". Name the data's folder with -Dtailrace.data.");
        return Files.readAllLines(cases).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(cells -> dynamicTest(cells[2], () -> {
                    Run run = Run.of("bars", DATA.resolve(cells[0]), cells[1]);

                    assertThat(run.status()).as(run.err()).isZero();
                    assertThat(run.out().lines().toList()).isEqualTo(Files.readAllLines(DATA.resolve(cells[2])));
                }));
    }
}
