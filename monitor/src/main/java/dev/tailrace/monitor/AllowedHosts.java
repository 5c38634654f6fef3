package dev.tailrace.monitor;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The check of the {@code Host} header. A web site can point its own name at this machine and have a visitor's browser
 * read the answers, but the header then bears that name. It cannot do so with a numeric address, so those all pass.
 * The port is not checked, since a tunnel changes it.
 */
final class AllowedHosts {
    private static final Pattern NAME = Pattern.compile("[a-z0-9._-]+");
    private static final Pattern HEADER = Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9._-]+)(:\\d{1,5})?");
    private static final Pattern NUMERIC = Pattern.compile("\\[.*|\\d{1,3}(\\.\\d{1,3}){3}");

    private final Set<String> names;

    AllowedHosts(Set<String> names) {
        this.names = Set.copyOf(names);
    }

    static String checkedName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (!NAME.matcher(lower).matches()) {
            throw new IllegalArgumentException(
                    "'%s' is not a host name. Give one like desk.example.com, with no scheme or port.".formatted(name));
        }
        return lower;
    }

    boolean allow(@Nullable List<String> headers) {
        if (headers == null || headers.size() != 1) {
            return false;
        }
        Matcher header = HEADER.matcher(headers.get(0).toLowerCase(Locale.ROOT));
        if (!header.matches()) {
            return false;
        }
        String host = header.group(1);
        return host.equals("localhost")
                || names.contains(host)
                || NUMERIC.matcher(host).matches();
    }
}
