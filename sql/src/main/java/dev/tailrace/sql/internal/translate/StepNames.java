package dev.tailrace.sql.internal.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.internal.plan.Graph;
import dev.tailrace.core.internal.plan.Graphs;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * Names the steps of a script that have state. Checkpoints hold these names, so their form is part of the stored format.
 *
 * <p>A step is named by its kind, tables and columns, which lets its query be respelt or filtered. Steps that agree in all three
 * have nothing but their statements to tell them apart, so each also gets a digest of its statement. Their order in the script
 * then counts for nothing, and an edit makes a start refuse where it could have handed one the state of another.
 */
public final class StepNames {
    private final Graph graph;
    /** The statements of the steps that have had their plain name to themselves so far, by that name. */
    private final Map<String, String> alone = new HashMap<>();

    private final Set<String> used = new HashSet<>();

    public StepNames(Pipeline pipeline) {
        graph = Graphs.of(pipeline);
    }

    RowStream name(RowStream step, String kind, Collection<String> tables, String statement) {
        String plain = "%s(%s: %s)"
                .formatted(
                        kind,
                        String.join(", ", tables),
                        String.join(", ", step.schema().names()))
                .replaceAll("\\p{Cntrl}", " ");
        if (used.add(plain)) {
            alone.put(plain, statement);
            return step.named(plain);
        }
        String first = alone.remove(plain);
        if (first != null) {
            graph.replaceName(plain, withDigest(plain, first));
        }
        return step.named(withDigest(plain, statement));
    }

    private String withDigest(String plain, String statement) {
        CRC32C digest = new CRC32C();
        digest.update(statement.getBytes(UTF_8));
        return Relation.unused(plain + " in " + HexFormat.of().toHexDigits((int) digest.getValue()), used);
    }
}
