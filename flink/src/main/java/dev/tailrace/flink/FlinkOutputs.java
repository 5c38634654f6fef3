package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.row.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;

/**
 * The named outputs of a pipeline in a Flink job, other than those that have a sink. The rows of one that is not asked for go
 * nowhere. Elements have their rows' event time, in milliseconds, and the stream has the watermarks to match.
 *
 * <p>Use it on one thread, while the job is being built.
 */
public final class FlinkOutputs {
    private final Recipe recipe;
    private final Map<String, Cut.Piece> pieces = new LinkedHashMap<>();
    private final Function<Cut.Piece, DataStream<Frame>> frames;

    FlinkOutputs(Recipe recipe, Cut cut, Function<Cut.Piece, DataStream<Frame>> frames) {
        this.recipe = recipe;
        this.frames = frames;
        cut.pieces.stream()
                .filter(piece -> piece.kind() == Cut.Kind.STREAM)
                .forEach(piece -> pieces.put(cut.nameOf(piece), piece));
    }

    /** The outputs that can be read. */
    public List<String> names() {
        return List.copyOf(pieces.keySet());
    }

    public Schema schema(String output) {
        return shape(output).schema();
    }

    /** An append-only output as records, whose components are matched to its columns by name. */
    public <R extends Record> DataStream<R> output(String name, Class<R> type) {
        if (shape(name).updating()) {
            throw new IllegalArgumentException(
                    "Output '%s' updates its rows, and a record cannot say so. Give a Reader that looks at row.kind()."
                            .formatted(name));
        }
        requireNonNull(schema(name).reader(type)); // Shows a mismatch now.
        return add(name, TypeInformation.of(type), schema -> schema.reader(type)::apply);
    }

    /** Any output. One that updates gives its full changelog, with each update's old row first. */
    public <T> DataStream<T> output(String name, TypeInformation<T> type, FlinkPipeline.Reader<T> reader) {
        return add(name, type, schema -> reader);
    }

    private <T> DataStream<T> add(String name, TypeInformation<T> type, OutputOperator.Readers<T> readers) {
        Cut.Piece piece = piece(name);
        Refusals.checkTravels(readers, "The reader of output '" + name + "'");
        DataStream<Frame> from = frames.apply(piece);
        return Wiring.alongside(from, from.transform(name, type, new OutputOperator<>(recipe, piece.id(), readers)));
    }

    private Shape shape(String output) {
        return piece(output).head().inputs().get(0).shape();
    }

    private Cut.Piece piece(String name) {
        Cut.Piece piece = pieces.get(name);
        if (piece == null) {
            throw new IllegalArgumentException(
                    "There is no output '%s' to read. The outputs are %s.".formatted(name, names()));
        }
        return piece;
    }
}
