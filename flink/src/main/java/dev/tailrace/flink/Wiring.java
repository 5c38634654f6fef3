package dev.tailrace.flink;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.words.Hashes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Makes a Flink operator of each piece, and a Flink stream of each link. */
final class Wiring {
    private final StreamExecutionEnvironment environment;
    private final Recipe recipe;
    private final Cut cut;
    private final Map<String, Inflow<?>> inflows;
    private final Map<Integer, DataStream<Frame>> running = new HashMap<>();

    Wiring(StreamExecutionEnvironment environment, Recipe recipe, Cut cut, Map<String, Inflow<?>> inflows) {
        this.environment = environment;
        this.recipe = recipe;
        this.cut = cut;
        this.inflows = inflows;
    }

    FlinkOutputs wire() {
        for (Cut.Piece piece : cut.pieces) {
            if (piece.kind() != Cut.Kind.STREAM) {
                running.put(piece.id(), operator(piece).uid(idOf(piece)));
            }
        }
        return new FlinkOutputs(recipe, cut, piece -> exit(cut.linksInto(piece).get(0)));
    }

    /** Gives an operator the parallelism of the one before, so that rows keep their order and the two can be chained. */
    static <T> SingleOutputStreamOperator<T> alongside(DataStream<?> before, SingleOutputStreamOperator<T> operator) {
        operator.getTransformation()
                .setParallelism(
                        before.getParallelism(), before.getTransformation().isParallelismConfigured());
        return operator;
    }

    private SingleOutputStreamOperator<Frame> operator(Cut.Piece piece) {
        List<DataStream<Frame>> streams = new ArrayList<>();
        List<DataStream<Frame>> tables = new ArrayList<>();
        cut.linksInto(piece).forEach(link -> (link.loadsFirst() ? tables : streams).add(exit(link)));
        return switch (piece.kind()) {
            case INPUT ->
                inflows.containsKey(cut.nameOf(piece))
                        ? input(piece, requireNonNull(inflows.get(cut.nameOf(piece))))
                        : source(piece);
            case KEYED -> {
                Refusals.refuseIf(
                        environment.getParallelism() > Hashes.KEY_GROUPS,
                        "The parallelism is %d, and keys go to 128 groups. Use 128 or less."
                                .formatted(environment.getParallelism()));
                yield step(piece, streams, tables, all -> union(all).keyBy(new Routes(), Types.INT))
                        .setMaxParallelism(Hashes.KEY_GROUPS);
            }
            case LOOKUP ->
                alongside(
                        streams.get(0),
                        streams.get(0)
                                .forward()
                                .connect(union(tables).broadcast())
                                .transform(
                                        cut.nameOf(piece),
                                        FrameType.INSTANCE,
                                        new StepOperator.WithTables(recipe, piece.id())));
            case MERGE ->
                step(
                        piece,
                        streams,
                        tables,
                        all -> union(all).partitionCustom((sender, count) -> sender % count, new Senders()));
            case SINK ->
                streams.get(0)
                        .global()
                        .transform(cut.nameOf(piece), FrameType.INSTANCE, new SinkOperator(recipe, piece.id()))
                        .forceNonParallel();
            case STREAM -> throw new IllegalStateException("A stream is wired when it is asked for.");
        };
    }

    private <T> SingleOutputStreamOperator<Frame> input(Cut.Piece piece, Inflow<T> inflow) {
        return alongside(
                inflow.stream(),
                inflow.stream()
                        .transform(
                                cut.nameOf(piece),
                                FrameType.INSTANCE,
                                new InputOperator<>(recipe, piece.id(), inflow.writers())));
    }

    private SingleOutputStreamOperator<Frame> source(Cut.Piece piece) {
        String name = cut.nameOf(piece);
        boolean bounded = requireNonNull(cut.plan.options().sources().get(name)).bounded();
        return environment
                .fromSource(
                        new HostedSource(recipe, piece.id(), bounded),
                        WatermarkStrategy.noWatermarks(),
                        name,
                        FrameType.INSTANCE)
                .forceNonParallel();
    }

    private SingleOutputStreamOperator<Frame> step(
            Cut.Piece piece,
            List<DataStream<Frame>> streams,
            List<DataStream<Frame>> tables,
            Function<List<DataStream<Frame>>, DataStream<Frame>> route) {
        return tables.isEmpty()
                ? route.apply(streams)
                        .transform(cut.nameOf(piece), FrameType.INSTANCE, new StepOperator.Plain(recipe, piece.id()))
                : route.apply(streams)
                        .connect(route.apply(tables))
                        .transform(
                                cut.nameOf(piece), FrameType.INSTANCE, new StepOperator.WithTables(recipe, piece.id()));
    }

    private DataStream<Frame> exit(Cut.Link link) {
        DataStream<Frame> from = requireNonNull(running.get(link.from().id()));
        // A keyed piece moves its watermark only when it is given one, so it is as seldom as those are.
        long interval = link.from().kind() == Cut.Kind.KEYED
                ? 0
                : environment.getConfig().getAutoWatermarkInterval();
        SingleOutputStreamOperator<Frame> exit = from.transform(
                "to " + cut.nameOf(link.to()), FrameType.INSTANCE, new Exit(link.id(), link.isTimed(), interval));
        // It has no state, but Flink stores by id that it has ended, and refuses a chain that has ended only in part.
        // So a
        // table that has ended restores for the steps that have its rows, and for no other. A stream can be asked for
        // twice.
        if (link.to().kind() != Cut.Kind.STREAM) {
            exit.uid(idOf(link.from()) + " to " + cut.nameOf(link.to()));
        }
        return alongside(from, exit);
    }

    /** State is filed under this id, so it goes by name as Tailrace's own checkpoints do. */
    private String idOf(Cut.Piece piece) {
        return "tailrace/" + cut.plan.name() + "/" + cut.nameOf(piece);
    }

    private static DataStream<Frame> union(List<DataStream<Frame>> streams) {
        return streams.stream().reduce(DataStream::union).orElseThrow();
    }

    /** Keeps the rows of one sender together, and so in order. */
    private static final class Senders implements KeySelector<Frame, Integer> {
        private static final long serialVersionUID = 1;

        @Override
        public Integer getKey(Frame frame) {
            return frame.group();
        }
    }
}
