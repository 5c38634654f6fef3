package dev.tailrace.operators.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.operators.simulation.Script.Event;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** Plays a script through a publisher for each lane, going on after a restart from what the job says it has. */
final class ScriptPublishers {
    private final Script script;
    private final long[][] knownSafe;

    ScriptPublishers(Script script) {
        this.script = script;
        this.knownSafe = new long[script.inputs][Script.LANES];
    }

    void declare(JobOptions.Builder options) {
        for (int input = 0; input < script.inputs; input++) {
            options.publishers(Script.inputName(input), Script.laneName(0), Script.laneName(1));
        }
    }

    /** Returns false if it stopped early, because {@code goOn} said so. That also lets other threads run. */
    boolean play(Job job, BooleanSupplier goOn) {
        long[][] rows = new long[script.inputs][Script.LANES];
        long[][] resumeAt = new long[script.inputs][Script.LANES];
        for (int input = 0; input < script.inputs; input++) {
            for (int lane = 0; lane < Script.LANES; lane++) {
                resumeAt[input][lane] = publisher(job, input, lane).sequenced();
                assertThat(resumeAt[input][lane])
                        .as("rows once called safe")
                        .isGreaterThanOrEqualTo(knownSafe[input][lane]);
            }
        }
        // The run before may have begun to finish, and then its publishers take nothing more.
        if (Arrays.stream(resumeAt).flatMapToLong(Arrays::stream).sum() == script.rows()) {
            return true;
        }
        for (Event event : script.events) {
            int input = event.input();
            int lane = event.lane();
            boolean isNew = rows[input][lane] >= resumeAt[input][lane];
            rows[input][lane] += event.kind() == Script.Kind.ROW ? 1 : 0;
            if (!isNew) {
                continue;
            }
            Publisher publisher = publisher(job, input, lane);
            send(event, publisher);
            // Later rows of other lanes could overtake this one while its lane is still idle, and make it late.
            do {
                knownSafe[input][lane] = publisher.safe();
                if (!goOn.getAsBoolean()) {
                    return false;
                }
            } while (script.orderly && event.wakes() && publisher.sequenced() < rows[input][lane]);
        }
        return true;
    }

    private static void send(Event event, Publisher publisher) {
        switch (event.kind()) {
            case ROW -> publisher.publish(event.fact());
            case HEARTBEAT -> publisher.heartbeat(event.fact().ts());
            case IDLE -> publisher.idle();
        }
    }

    private static Publisher publisher(Job job, int input, int lane) {
        return job.publisher(Script.inputName(input), Script.laneName(lane));
    }
}
