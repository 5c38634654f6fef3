package dev.tailrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeersTest {
    /** {@code TrialTest} asks the same checksums of Tailrace. */
    @ParameterizedTest
    @ValueSource(strings = {"floor-inline", "floor-ring", "flink-inline", "flink", "jet-inline", "jet"})
    void everyPeerGivesTailracesResults(String peer) throws Exception {
        assertThat(PeerMain.parse(peer, "bars", "300000").call()).contains("f5c1f9ff6ca246d2");
        assertThat(PeerMain.parse(peer, "sliding", "300000").call()).contains("96419abf8794f69b");
        assertThat(PeerMain.parse(peer, "signal", "10000").call()).contains("d23277128bcc21ff");
    }

    /** {@code TailTrialTest} asks the same of Tailrace. */
    @Test
    void theFloorOfTheTailGivesTailracesResults() throws Exception {
        assertThat(PeerMain.parse("floor-inline", "tail-warm-start", "300000").call())
                .contains("f5c1f9ff6ca246d2");

        Results expected = new Results(Feed.endless(1));
        Feed feed = Feed.endless(1_000);
        for (int row = 0; row < 20_000; row++) {
            Trade trade = feed.fill(row, new Trade());
            expected.order(row, trade.qty, trade.price);
        }
        assertThat(PeerMain.parse("floor-inline", "tail-growth", "20000").call())
                .contains(new Figures().results(expected).members());
    }

    @Test
    void aWorkloadThatOnlyTailraceHasIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PeerMain.parse("jet", "asof"))
                .withMessage("Only Tailrace runs 'asof'.");
    }

    @Test
    void hazelcastListensOnLoopbackAndCallsNobody() {
        Config config = JetPeer.configuration(Workload.BARS);
        JoinConfig join = config.getNetworkConfig().getJoin();

        assertThat(config.getProperty("hazelcast.phone.home.enabled")).isEqualTo("false");
        assertThat(config.getProperty("hazelcast.socket.bind.any")).isEqualTo("false");
        assertThat(config.getNetworkConfig().getInterfaces().getInterfaces()).containsExactly("127.0.0.1");
        assertThat(join.isAutoDetectionEnabled()).isFalse();
        assertThat(join.getMulticastConfig().isEnabled()).isFalse();
        assertThat(join.getTcpIpConfig().isEnabled()).isFalse();
    }
}
