package dev.tailrace.cli;

import static java.util.Objects.requireNonNull;

import dev.tailrace.checkpoint.Inspection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code tailrace inspect}: prints an {@link Inspection}. */
@Command(
        name = "inspect",
        header = "Lists the checkpoints and the journal in a folder, and verifies every checksum.",
        description = {"", "It changes nothing, and may be used while the job runs.", ""},
        exitCodeList = {"0:nothing is damaged", "1:something is", "2:wrong usage"})
final class InspectCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The folder in which a job keeps its checkpoints.")
    private Path folder = Path.of("");

    InspectCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new ParameterException(
                    requireNonNull(spec).commandLine(),
                    "%s is not a folder. Name the one that was given to --checkpoint.".formatted(folder));
        }
        Inspection found = Inspection.of(folder);
        console.print(found.toString().lines().map(Console::printable).collect(Collectors.joining("\n", "", "\n")));
        return found.isSound() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
