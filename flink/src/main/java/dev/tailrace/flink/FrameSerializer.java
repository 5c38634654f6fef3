package dev.tailrace.flink;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Sends a frame as its words. It makes no copy between chained operators, and reads every frame into the same one. Both are safe
 * because Flink hands each to our operator before it takes the next, which is why its batch mode is refused.
 */
final class FrameSerializer extends TypeSerializer<Frame> {
    private static final long serialVersionUID = 1;

    private transient @Nullable Frame reused;

    @Override
    public void serialize(Frame frame, DataOutputView target) throws IOException {
        frame.write(target);
    }

    @Override
    public Frame deserialize(DataInputView source) throws IOException {
        if (reused == null) {
            reused = new Frame();
        }
        return reused.read(source);
    }

    @Override
    public Frame deserialize(Frame reuse, DataInputView source) throws IOException {
        return reuse.read(source);
    }

    @Override
    public Frame copy(Frame frame) {
        return frame;
    }

    @Override
    public Frame copy(Frame frame, Frame reuse) {
        return frame;
    }

    @Override
    public void copy(DataInputView source, DataOutputView target) throws IOException {
        deserialize(source).write(target);
    }

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public TypeSerializer<Frame> duplicate() {
        return new FrameSerializer();
    }

    @Override
    public Frame createInstance() {
        return new Frame();
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public TypeSerializerSnapshot<Frame> snapshotConfiguration() {
        throw new UnsupportedOperationException("Frames are not kept in Flink's managed state.");
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FrameSerializer;
    }

    @Override
    public int hashCode() {
        return 1;
    }
}
