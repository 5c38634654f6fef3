package dev.tailrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The command stores a description of its run in each checkpoint, and resumes only if that is the same. The text reads like a
 * message, but it is a stored format: reworded, it would refuse every checkpoint of an earlier release.
 */
class StoredIdentityTest {
    @TempDir
    Path folder;

    @Test
    void barsAreKnownByTheirInputAndTheirOptions() throws IOException {
        Path input =
                Files.writeString(folder.resolve("in.csv"), "time,symbol,price,qty\n2026-01-05T09:30:00Z,A,1.5,2\n");
        Path out = folder.resolve("out.csv");
        Path state = folder.resolve("state");
        String options = "--window 90s --delay 250ms --fill --on-error skip --max-row-bytes 4096 --out";
        Run first = Run.of("bars", input, options, out, "--checkpoint", state);
        assertThat(first.status()).as(first.err()).isZero();

        assertThat(Run.of("bars", input, "--window 1m --out", out, "--checkpoint", state)
                        .err())
                .contains("taken for [an input file of 51 bytes with checksum 46d8b3d5, --delay 250ms --fill"
                        + " --max-row-bytes 4096 --on-error skip --out " + out + " --window 90s]");
    }

    @Test
    void aScriptIsKnownByItsTextAndItsMode() throws IOException {
        SqlScripts sql = new SqlScripts(folder);
        sql.write("trades.csv", SqlScripts.TRADES);
        String script = "SELECT symbol, SUM(qty) AS qty FROM 'trades.csv' GROUP BY symbol\n";
        Path state = folder.resolve("state");
        sql.lines(script, "--mode final --checkpoint", state);

        assertThat(sql.run(script, "--mode complete --checkpoint", state).err())
                .contains(
                        "taken for [a script with checksum f59d97b2, --mode final]",
                        "is for [a script with checksum f59d97b2, --mode complete]");
    }
}
