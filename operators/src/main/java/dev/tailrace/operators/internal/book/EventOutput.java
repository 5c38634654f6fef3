package dev.tailrace.operators.internal.book;

import dev.tailrace.core.internal.plan.OperatorContext;
import dev.tailrace.core.internal.plan.Receiver;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.util.List;

/** An output whose rows start with columns of the event that caused them. */
final class EventOutput {
    private final Receiver next;
    private final Cell[] from;
    private final Cell[] to;
    private final Row row;
    private int column;

    EventOutput(BookSpec spec, OperatorContext context, int port, List<String> copied) {
        Schema schema = spec.outputs().get(port).schema();
        this.next = context.output(port);
        this.from = copied.stream().map(name -> Rows.cell(spec.event(), name)).toArray(Cell[]::new);
        this.to = Rows.layout(schema).cells().toArray(Cell[]::new);
        this.row = Rows.blank(schema);
    }

    EventOutput start(Row event) {
        Words.dropTail(row);
        Words.setEventTime(row, Words.eventTime(event));
        for (column = 0; column < from.length; column++) {
            from[column].copy(event, to[column], row);
        }
        return this;
    }

    EventOutput add(long word) {
        to[column].markPresent(row);
        Words.put(row, to[column++].offset(), word);
        return this;
    }

    EventOutput addNull() {
        to[column++].setNull(row);
        return this;
    }

    EventOutput addText(byte[] text) {
        return add(Texts.append(text, 0, text.length, row));
    }

    void send() {
        next.onRow(row);
    }
}
