package dev.tailrace.core.internal.words;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Where each column of a row lies.
 *
 * <pre>
 * | null bits (only if a column is nullable) | one word a column, two for a wide decimal | tail of long texts |
 * </pre>
 *
 * The words of a NULL are zero.
 */
public record Layout(List<Cell> cells, int fixedWords) {
    /** Lays out columns of these forms, of which {@code nullable} marks those that may be NULL. */
    public static Layout of(List<Cell.Form> forms, BitSet nullable) {
        List<Cell> cells = new ArrayList<>();
        int offset = (nullable.cardinality() + 63) / 64;
        int nullBit = 0;
        for (int i = 0; i < forms.size(); i++) {
            Cell.Form form = forms.get(i);
            if (nullable.get(i)) {
                cells.add(new Cell(form, offset, nullBit / 64, 1L << (nullBit % 64)));
                nullBit++;
            } else {
                cells.add(new Cell(form, offset, 0, 0));
            }
            offset += form == Cell.Form.WIDE ? 2 : 1;
        }
        return new Layout(List.copyOf(cells), offset);
    }

    public Cell cell(int column) {
        return cells.get(column);
    }
}
