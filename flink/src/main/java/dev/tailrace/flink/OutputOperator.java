package dev.tailrace.flink;

import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.Serializable;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Turns the rows of an output into the elements of a Flink stream. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class OutputOperator<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<Frame, T> {
    /** Finds its reader in each subtask, since a schema does not travel. */
    interface Readers<T> extends Serializable {
        FlinkPipeline.Reader<T> of(Schema schema);
    }

    private static final long serialVersionUID = 1;

    private final Recipe recipe;
    private final int id;
    private final Readers<T> readers;

    private transient FlinkPipeline.Reader<T> reader;
    private transient Row view;
    private transient StreamRecord<T> record;
    private transient boolean timed;

    OutputOperator(Recipe recipe, int id, Readers<T> readers) {
        this.recipe = recipe;
        this.id = id;
        this.readers = readers;
    }

    @Override
    public void open() throws Exception {
        super.open();
        Shape stream = recipe.cut(false).pieces.get(id).head().inputs().get(0).shape();
        reader = readers.of(stream.schema());
        view = Rows.blank(stream.schema());
        record = new StreamRecord<>(null);
        timed = stream.timed();
    }

    @Override
    public void processElement(StreamRecord<Frame> element) {
        Frame frame = element.getValue();
        emit(frame.showFirst(view));
        if (frame.isUpdate()) {
            emit(frame.showSecond(view));
        }
    }

    private void emit(Row row) {
        T value = reader.read(row);
        output.collect(timed ? record.replace(value, Millis.timestamp(Words.eventTime(row))) : record.replace(value));
    }
}
