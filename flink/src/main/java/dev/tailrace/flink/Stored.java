package dev.tailrace.flink;

import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/** The parts that all our state in Flink's checkpoints is made of. */
final class Stored {
    private static final int VERSION = 1;

    interface Writing {
        void to(DataOutput out) throws IOException;
    }

    private Stored() {}

    static byte[] bytes(Writing writing) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        begin(out);
        writing.to(out);
        return out.getCopyOfBuffer();
    }

    static DataInput open(byte[] bytes) throws IOException {
        return open(new DataInputDeserializer(bytes));
    }

    static void begin(DataOutput out) throws IOException {
        out.writeInt(VERSION);
    }

    static DataInput open(DataInput in) throws IOException {
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException("The state has format %d, and this Tailrace reads %d. Use a newer one."
                    .formatted(version, VERSION));
        }
        return in;
    }

    static ListState<byte[]> list(StateInitializationContext context, String name) throws Exception {
        return context.getOperatorStateStore().getListState(new ListStateDescriptor<>(name, byte[].class));
    }

    static void writeWords(DataOutput out, WordBuffer words) throws IOException {
        writeWords(out, Words.array(words), Words.base(words), Words.length(words));
    }

    static void writeWords(DataOutput out, long[] words, int from, int length) throws IOException {
        out.writeInt(length);
        for (int i = from; i < from + length; i++) {
            out.writeLong(words[i]);
        }
    }

    static long[] readWords(DataInput in) throws IOException {
        long[] words = new long[in.readInt()];
        for (int i = 0; i < words.length; i++) {
            words[i] = in.readLong();
        }
        return words;
    }

    /** Of any length, unlike {@code writeUTF}. */
    static void writeText(DataOutput out, String text) throws IOException {
        out.writeInt(text.length());
        out.writeChars(text);
    }

    static String readText(DataInput in) throws IOException {
        char[] text = new char[in.readInt()];
        for (int i = 0; i < text.length; i++) {
            text[i] = in.readChar();
        }
        return new String(text);
    }

    static void writeFrames(DataOutput out, Collection<Frame> frames) throws IOException {
        out.writeInt(frames.size());
        for (Frame frame : frames) {
            frame.write(out);
        }
    }

    static List<Frame> readFrames(DataInput in) throws IOException {
        List<Frame> frames = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            frames.add(new Frame().read(in));
        }
        return frames;
    }

    /** Rows and positions are stored as bare words, so they can be read only under the layout that they were written in. */
    static void checkLayout(String name, String saved, String wanted, boolean restores) {
        if (!restores) {
            throw new IllegalStateException(
                    "'%s' cannot be restored: it was [%s] and is now [%s]. Change it back, or give it a new name."
                            .formatted(name, saved, wanted));
        }
    }
}
