package dev.tailrace.checkpoint;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.core.internal.settings.Holders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptionsTest {
    @TempDir
    Path folder;

    @Test
    void eachMethodLeavesTheOriginalAsItWas() {
        Checkpoints original = Checkpoints.in(folder).discardState("a");
        Checkpoints changed = original.every(ofSeconds(1)).fsync().discardState("b");

        assertThat(Holders.settings(original).fsync).isFalse();
        assertThat(Holders.settings(original).discard).containsExactly("a");
        assertThat(Holders.settings(changed).interval).isEqualTo(ofSeconds(1));
        assertThat(Holders.settings(changed).discard).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void whatNeedsTheJournalIsRefusedWithoutItInEitherOrder() {
        Checkpoints plain = Checkpoints.in(folder);
        List<UnaryOperator<Checkpoints>> options =
                List.of(Checkpoints::fsync, Checkpoints::divertFailingRows, each -> each.keepJournal(ofHours(1)));
        for (UnaryOperator<Checkpoints> option : options) {
            assertThatThrownBy(() -> option.apply(plain.withoutJournal())).hasMessageContaining("needs the journal");
            assertThatThrownBy(() -> option.apply(plain).withoutJournal()).hasMessageContaining("needs the journal");
        }
    }

    @Test
    void badArgumentsAreRefusedWithTheirValue() {
        Checkpoints plain = Checkpoints.in(folder);

        assertThatThrownBy(() -> plain.every(Duration.ZERO)).hasMessageContainingAll("every", "PT0S");
        assertThatThrownBy(() -> plain.fullEvery(0)).hasMessageContaining("not 0");
        assertThatThrownBy(() -> plain.segmentBytes(1L << 40)).hasMessageContaining("16 GiB");
        assertThatThrownBy(() -> Journal.in(folder).paced(Double.NaN)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> Journal.in(folder).fromCheckpoint(0)).hasMessageContaining("not 0");
    }

    @Test
    void anInspectionTellsAnEmptyDirectoryFromAMissingOne() {
        assertThat(Inspection.of(folder).isEmpty()).isTrue();
        assertThatThrownBy(() -> Inspection.of(folder.resolve("absent"))).hasMessageContaining("There is no directory");
    }
}
