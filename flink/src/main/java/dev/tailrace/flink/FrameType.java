package dev.tailrace.flink;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** Tells Flink how frames cross the network. They are never in its managed state, and only our operators see them. */
final class FrameType extends TypeInformation<Frame> {
    static final FrameType INSTANCE = new FrameType();

    private static final long serialVersionUID = 1;

    @Override
    public TypeSerializer<Frame> createSerializer(SerializerConfig config) {
        return new FrameSerializer();
    }

    @Override
    public Class<Frame> getTypeClass() {
        return Frame.class;
    }

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof FrameType;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FrameType;
    }

    @Override
    public int hashCode() {
        return 1;
    }

    @Override
    public String toString() {
        return "Tailrace rows";
    }
}
