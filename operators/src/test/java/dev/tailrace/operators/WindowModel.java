package dev.tailrace.operators;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Windows by brute force: every window keeps its rows, and the result is computed at the end. Times are in nanoseconds. */
final class WindowModel {
    record Event(long ts, long id, String symbol, long qty, String note, long gap) {}

    record Span(long start, long end) {}

    private record Window(String symbol, Span span) {}

    long late;
    long skipped;
    final List<Event> lateRows = new ArrayList<>();
    private final Map<Window, List<Event>> windows = new HashMap<>();
    private final long lateness;
    private long watermark = Long.MIN_VALUE;

    WindowModel(long lateness) {
        this.lateness = lateness;
    }

    void advance(long time) {
        watermark = Math.max(watermark, time);
    }

    void change(Event row, boolean adds, List<Span> spans) {
        long before = late;
        skipped += spans.isEmpty() ? 1 : 0;
        for (Span span : spans) {
            if (hasExpired(span)) {
                late++;
            } else if (adds) {
                windows.computeIfAbsent(new Window(row.symbol(), span), key -> new ArrayList<>())
                        .add(row);
            } else {
                assertThat(windows.get(new Window(row.symbol(), span)).remove(row))
                        .isTrue();
            }
        }
        if (late > before) {
            lateRows.add(row);
        }
    }

    void addToSession(Event row, long gap) {
        Span own = new Span(row.ts(), row.ts() + gap);
        List<Window> joined = windows.keySet().stream()
                .filter(each -> each.symbol().equals(row.symbol())
                        && each.span().start() < own.end()
                        && own.start() < each.span().end())
                .toList();
        List<Span> spans = joined.stream().map(Window::span).toList();
        if (spans.stream().anyMatch(this::hasExpired)
                || (hasExpired(own) && spans.stream().allMatch(span -> span.start() > row.ts()))) {
            late++;
            lateRows.add(row);
            return;
        }
        List<Event> rows = new ArrayList<>();
        joined.forEach(window -> rows.addAll(windows.remove(window)));
        rows.add(row);
        long start = rows.stream().mapToLong(Event::ts).min().orElseThrow();
        long end = Math.max(own.end(), spans.stream().mapToLong(Span::end).max().orElse(Long.MIN_VALUE));
        windows.put(new Window(row.symbol(), new Span(start, end)), rows);
    }

    /** Symbol, bounds, count, sum, least quantity, greatest note, first note and last id. */
    List<List<Object>> results() {
        List<List<Object>> results = new ArrayList<>();
        windows.forEach((window, rows) -> {
            List<Event> sorted =
                    rows.stream().sorted(Comparator.comparingLong(Event::ts)).toList();
            if (!rows.isEmpty()) {
                results.add(List.of(
                        window.symbol(),
                        Instant.ofEpochSecond(0, window.span().start()),
                        Instant.ofEpochSecond(0, window.span().end()),
                        (long) rows.size(),
                        rows.stream().mapToLong(Event::qty).sum(),
                        rows.stream().mapToLong(Event::qty).min().orElseThrow(),
                        rows.stream()
                                .map(Event::note)
                                .max(Comparator.naturalOrder())
                                .orElseThrow(),
                        sorted.get(0).note(),
                        sorted.get(rows.size() - 1).id()));
            }
        });
        return results;
    }

    private boolean hasExpired(Span span) {
        return lateness != Long.MAX_VALUE && span.end() + lateness <= watermark;
    }
}
