package dev.tailrace.core.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;

/** Draws a plan as a Mermaid flowchart. */
public final class Mermaid {
    private record Place(String id, Outline.Segment segment) {}

    private Mermaid() {}

    public static String of(Outline outline) {
        StringBuilder text = new StringBuilder("flowchart TD\n");
        Map<String, Place> places = new HashMap<>();
        for (Outline.Segment segment : outline.segments()) {
            text.append("    subgraph stage%d[\"%s\"]\n".formatted(segment.number(), title(outline, segment)));
            for (Outline.Box box : segment.boxes()) {
                Place place = new Place("n" + places.size(), segment);
                places.put(box.name(), place);
                text.append("        ").append(place.id()).append(shape(box)).append('\n');
            }
            if (segment.boxes().isEmpty()) {
                text.append("        relay%d((\"relay\"))\n".formatted(segment.number()));
            }
            text.append("    end\n");
        }
        for (Outline.Segment segment : outline.segments()) {
            for (Outline.Box box : segment.boxes()) {
                for (Outline.Arrow arrow : box.inputs()) {
                    text.append(link(
                            outline,
                            arrow,
                            requireNonNull(places.get(arrow.from())),
                            requireNonNull(places.get(box.name()))));
                }
            }
        }
        return text.toString();
    }

    private static String title(Outline outline, Outline.Segment segment) {
        int threads = segment.stages().size();
        return "Stage " + segment.number()
                + (outline.inline() ? ", inline" : threads > 1 ? ", on " + threads + " threads" : "");
    }

    private static String shape(Outline.Box box) {
        String label = "\"" + escape(box.name())
                + (box.name().startsWith(box.kind()) ? "" : "<br>" + escape(box.kind()))
                + (box.unboundedState() ? "<br>unbounded state" : "")
                + box.guarantee().map(guarantee -> "<br>" + escape(guarantee)).orElse("")
                + "\"";
        return box.inputs().isEmpty() || box.guarantee().isPresent() ? "([" + label + "])" : "[" + label + "]";
    }

    private static String link(Outline outline, Outline.Arrow arrow, Place from, Place to) {
        boolean crosses = from.segment().number() != to.segment().number();
        String label = (arrow.updating() ? "updating" : "append-only")
                + (arrow.side() ? ", side output" : "")
                + (crosses ? "<br>ring of " + outline.ringSlots() + " slots" : "");
        return "    %s %s|\"%s\"| %s\n".formatted(from.id(), crosses ? "==>" : "-->", label, to.id());
    }

    /** All but letters, digits, spaces and commas become entities, so that a name is never syntax, markup or Markdown. */
    private static String escape(String name) {
        StringBuilder text = new StringBuilder();
        name.codePoints().forEach(c -> {
            if (Character.isLetterOrDigit(c) || c == ' ' || c == ',') {
                text.appendCodePoint(c);
            } else {
                text.append('#').append(Character.isISOControl(c) ? 32 : c).append(';');
            }
        });
        return text.toString();
    }
}
