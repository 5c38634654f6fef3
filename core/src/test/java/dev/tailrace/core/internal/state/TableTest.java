package dev.tailrace.core.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tailrace.core.internal.words.Hashes;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TableTest {
    private record Id(List<Long> key, long subKey) {}

    private record Timer(long time, int keyGroup, long order, Id id) {}

    private final Table table =
            new Table(new PagePool(0, PagePool.NO_BUDGET, null), Set.of(Table.Feature.TIMERS, Table.Feature.ORDER));
    private final Map<List<Long>, TreeMap<Long, long[]>> model = new HashMap<>();
    private final Map<Id, Timer> timers = new HashMap<>();
    private long timersSet;

    @Property(tries = 1, seed = "1")
    void behavesLikeSortedMapsThroughGrowthAndShrinking(@ForAll long seed) {
        Random random = new Random(seed);
        for (int keys : new int[] {3, 200, 20_000}) {
            for (int step = 0; step < 60_000; step++) {
                Id id = anyId(random, keys);
                change(random, id, step < 40_000);
                checkAround(anyId(random, keys));
            }
            assertThat(table.size())
                    .isEqualTo(model.values().stream().mapToLong(Map::size).sum());
            fireAll();
        }
    }

    @Test
    void theEndsOfTheSubKeyRangeHaveNoNeighbours() {
        WordBuffer key = words(List.of(1L));
        int least = table.insert(key, Long.MIN_VALUE, 0);
        int greatest = table.insert(key, Long.MAX_VALUE, 0);
        assertThat(table.order().after(least)).isEqualTo(greatest);
        assertThat(table.order().before(greatest)).isEqualTo(least);
        assertThat(table.order().after(greatest)).isEqualTo(Table.NONE);
        assertThat(table.order().before(least)).isEqualTo(Table.NONE);
    }

    @Test
    void keyGroupsArePinned() {
        // The first output of SplitMix64 from seed 0, as its authors publish it.
        assertThat(Hashes.mix(0)).isEqualTo(0xE220A8397B1DCDAFL);
        assertThat(Hashes.keyGroup(new long[] {1}, 0, 1)).isEqualTo(0xE2 >>> 1);
    }

    private static Id anyId(Random random, int keys) {
        long key = random.nextInt(keys);
        return new Id(Collections.nCopies((int) (key % 4), key), random.nextInt(1 + 20_000 / keys) - 3);
    }

    private void change(Random random, Id id, boolean growing) {
        TreeMap<Long, long[]> values = model.computeIfAbsent(id.key(), key -> new TreeMap<>());
        int handle = table.find(words(id.key()), id.subKey());
        long[] old = values.get(id.subKey());
        if (old != null && random.nextInt(growing ? 5 : 1) == 0) {
            table.remove(handle);
            values.remove(id.subKey());
            timers.remove(id);
        } else if (growing) {
            int length = random.nextInt(500) == 0 ? random.nextInt(9_000) : random.nextInt(60);
            handle = old == null ? table.insert(words(id.key()), id.subKey(), length) : table.resize(handle, length);
            long[] value = old == null ? new long[length] : Arrays.copyOf(old, length);
            if (length > 0) {
                int at = random.nextInt(length);
                value[at] = random.nextLong();
                table.edit(handle)[table.valueAt(handle) + at] = value[at];
            }
            values.put(id.subKey(), value);
            changeTimer(random, id, handle);
        }
    }

    private void changeTimer(Random random, Id id, int handle) {
        if (random.nextBoolean()) {
            long time = random.nextInt(50) - 25L;
            table.timers().set(handle, time);
            int group =
                    Hashes.keyGroup(Words.array(words(id.key())), 0, id.key().size());
            timers.put(id, new Timer(time, group, timersSet++, id));
        } else if (random.nextInt(4) == 0) {
            table.timers().cancel(handle);
            timers.remove(id);
        }
    }

    private void checkAround(Id id) {
        TreeMap<Long, long[]> values = model.getOrDefault(id.key(), new TreeMap<>());
        WordBuffer key = words(id.key());
        int floor = table.order().floor(key, id.subKey());
        check(
                table.find(key, id.subKey()),
                values.subMap(id.subKey(), true, id.subKey(), true).firstEntry());
        check(floor, values.floorEntry(id.subKey()));
        check(table.order().ceiling(key, id.subKey()), values.ceilingEntry(id.subKey()));
        if (floor != Table.NONE) {
            check(table.order().after(floor), values.higherEntry(id.subKey()));
        }
    }

    private void check(int handle, Map.Entry<Long, long[]> expected) {
        assertEquals(expected == null, handle == Table.NONE);
        if (expected != null) {
            int at = table.valueAt(handle);
            assertEquals(expected.getKey(), table.subKey(handle));
            assertArrayEquals(
                    expected.getValue(), Arrays.copyOfRange(table.read(handle), at, at + table.valueLength(handle)));
        }
    }

    private void fireAll() {
        List<Timer> expected = new ArrayList<>(timers.values());
        expected.sort(Comparator.comparingLong(Timer::time)
                .thenComparingInt(Timer::keyGroup)
                .thenComparingLong(Timer::order));
        for (Timer timer : expected) {
            assertEquals(Table.NONE, table.timers().firstDue(timer.time() - 1));
            int handle = table.timers().firstDue(timer.time());
            assertEquals(table.find(words(timer.id().key()), timer.id().subKey()), handle);
            table.timers().cancel(handle);
        }
        assertEquals(Table.NONE, table.timers().firstDue(Long.MAX_VALUE));
        timers.clear();
    }

    private static WordBuffer words(List<Long> key) {
        WordBuffer buffer = Words.newBuffer();
        Words.point(buffer, key.stream().mapToLong(Long::longValue).toArray(), 0, key.size());
        return buffer;
    }
}
