package dev.tailrace.feeds;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.RowBuilder;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Path;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Receives one MoldUDP64 session of TotalView-ITCH 5.0 as rows of {@link Itch#EVENT}, and ends when the session does. It sends
 * nothing, so it asks for no retransmission. A gap is a bad record: it fails the job, unless the job diverts those.
 *
 * <p>Delivery: <b>at most once, with every loss reported</b>. With {@link Builder#recordTo}, each recorded message enters a job
 * with checkpoints exactly once, and what was sent while the job was down is a gap. Without it the live orders die with the
 * process, so the source refuses to go on from a checkpoint.
 *
 * <p>Threading: an instance serves one job. Any thread may read the counters.
 */
public final class MoldUdpSource implements Source {
    private static final int PACKETS_PER_POLL = 8;
    private static final int RECEIVE_BUFFER_BYTES = 16 << 20;

    private final InetSocketAddress address;
    private final @Nullable NetworkInterface network;
    private final @Nullable Path recording;
    private final MoldDecoder decoder;
    private final ByteBuffer block = ByteBuffer.allocate(2 + 0xFFFF);
    private volatile @Nullable DatagramChannel channel;
    private @Nullable PacketLog log;

    /** Null until the first poll, so that catching up emits nothing. */
    private @Nullable SourceContext output;

    private MoldUdpSource(Builder options) {
        address = options.address;
        network = options.network;
        recording = options.recording;
        decoder = new MoldDecoder(options.day, new Forwarder());
    }

    /** The address that it listens at, once the job has started. It shows the port that 0 became. */
    public InetSocketAddress localAddress() throws IOException {
        return (InetSocketAddress)
                requireNonNull(channel, "The job has not started.").getLocalAddress();
    }

    /** As {@link MoldDecoder#duplicates}. */
    public long duplicates() {
        return decoder.duplicates();
    }

    /** As {@link MoldDecoder#missed}. */
    public long missed() {
        return decoder.missed();
    }

    /** As {@link MoldDecoder#messages}. */
    public long messages(char type) {
        return decoder.messages(type);
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SourceContext context) throws IOException {
        if (channel != null) {
            throw new IllegalStateException(
                    "The source at %s has already served a job. Make a new one.".formatted(address));
        }
        ItchDecoder.checkSchema(context);
        FilePosition position = new FilePosition(context);
        boolean resumed = position.flag();
        if (resumed && recording == null) {
            throw new IllegalStateException("Input '%s' cannot go on from a checkpoint, since its live orders are lost."
                            .formatted(context.input())
                    + " Start with no checkpoint, and give the source recordTo(file).");
        }
        listen();
        if (recording != null) {
            log = new PacketLog(recording, position);
            log.catchUp(decoder);
        }
        position.flag(true);
    }

    private void listen() throws IOException {
        DatagramChannel socket = DatagramChannel.open(
                address.getAddress() instanceof Inet4Address
                        ? StandardProtocolFamily.INET
                        : StandardProtocolFamily.INET6);
        channel = socket;
        socket.configureBlocking(false);
        socket.setOption(StandardSocketOptions.SO_RCVBUF, RECEIVE_BUFFER_BYTES);
        socket.setOption(StandardSocketOptions.SO_REUSEADDR, network != null);
        try {
            socket.bind(address);
            if (network != null) {
                socket.join(address.getAddress(), network);
            }
        } catch (IOException e) {
            throw new IOException("Cannot listen at %s: %s".formatted(address, e.getMessage()), e);
        }
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        output = context;
        int packets = 0;
        while (packets < PACKETS_PER_POLL && !decoder.ended() && ((log != null && log.replay(decoder)) || receive())) {
            packets++;
        }
        if (decoder.ended()) {
            return Progress.ENDED;
        }
        return packets > 0 ? Progress.EMITTED : Progress.NOTHING;
    }

    private boolean receive() throws IOException {
        if (requireNonNull(channel).receive(block.clear().position(2)) == null) {
            return false;
        }
        int length = block.position() - 2;
        if (log != null) {
            log.append(block.putShort(0, (short) length).flip());
        }
        decoder.decode(block.array(), 2, length);
        return true;
    }

    @Override
    public void close() throws IOException {
        try {
            if (log != null) {
                log.close();
            }
        } finally {
            DatagramChannel socket = channel;
            if (socket != null) {
                socket.close();
            }
        }
    }

    private final class Forwarder implements MoldDecoder.Handler {
        @Override
        public void event(RowBuilder row) {
            if (output != null) {
                output.emit(row);
            }
        }

        @Override
        public void reject(String where, String reason, byte[] bytes) {
            if (output != null) {
                output.reject(address + ", " + where, reason, bytes);
            }
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final InetSocketAddress address;
        private final LocalDate day;
        private @Nullable NetworkInterface network;
        private @Nullable Path recording;

        Builder(InetSocketAddress address, LocalDate day) {
            this.address = address;
            this.day = day;
        }

        /** The interface on which to join a multicast group. */
        public Builder networkInterface(NetworkInterface network) {
            this.network = requireNonNull(network);
            return this;
        }

        /** Writes each packet to this file before decoding it, so that a restart can learn the live orders again. */
        public Builder recordTo(Path file) {
            recording = requireNonNull(file);
            return this;
        }

        /** Nothing is opened until a job starts. */
        public MoldUdpSource build() {
            if (address.isUnresolved()) {
                throw new IllegalArgumentException("The host of %s is unknown. Give an IP address.".formatted(address));
            }
            if (address.getAddress().isMulticastAddress() != (network != null)) {
                throw new IllegalArgumentException(
                        "Give networkInterface(...) if, and only if, %s is a multicast group.".formatted(address));
            }
            return new MoldUdpSource(this);
        }
    }
}
