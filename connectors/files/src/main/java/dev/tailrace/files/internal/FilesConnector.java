package dev.tailrace.files.internal;

import dev.tailrace.core.io.Binary;
import dev.tailrace.core.io.Connector;
import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.TableOptions;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.Content;
import dev.tailrace.files.Reconnect;
import dev.tailrace.files.SocketSource;
import dev.tailrace.files.Text;
import dev.tailrace.files.WebSocketSource;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Serves SQL's {@code 'filesystem'}, {@code 'socket'} and {@code 'websocket'}, and the text formats, by the rules in
 * {@code docs/sql-connectors.md}.
 */
public final class FilesConnector implements Connector {
    public FilesConnector() {}

    @Override
    public boolean serves(TableOptions table) {
        return table.is("connector", "socket")
                || table.is("connector", "websocket")
                || (table.is("connector", "filesystem")
                        && Stream.of("csv", "json", "raw", "text").anyMatch(format -> table.is("format", format)));
    }

    @Override
    public String describe() {
        return "'filesystem' with the format 'csv', 'json' or 'raw', 'socket' or 'websocket'";
    }

    @Override
    public Source source(TableOptions table) {
        return switch (table.require("connector")) {
            case "socket" -> socket(table);
            case "websocket" -> webSocket(table);
            default -> FileTables.source(table);
        };
    }

    @Override
    public Sink sink(TableOptions table) {
        if (!table.is("connector", "filesystem")) {
            throw new IllegalArgumentException("A socket cannot be written to. Use it only after FROM.");
        }
        return FileTables.sink(table);
    }

    @Override
    public Optional<Schema> inferSchema(TableOptions table) throws IOException {
        return table.is("connector", "filesystem") ? Optional.of(FileTables.inferSchema(table)) : Optional.empty();
    }

    @Override
    public Optional<Format> format(String name, String prefix, TableOptions table) {
        return switch (name) {
            case "csv" -> Optional.of(FormatOptions.csvMessages(table, prefix));
            case "json" -> Optional.of(FormatOptions.json(table, prefix));
            case "raw", "text" -> Optional.of(Text.format());
            case "binary" -> Optional.of(Binary.format());
            default -> Optional.empty();
        };
    }

    private static Source socket(TableOptions table) {
        String host = table.require("hostname");
        Content content = FileTables.content(table);
        SocketSource.Builder socket = table.require(
                "port", "a port from 1 to 65535", port -> SocketSource.builder(host, Integer.parseInt(port), content));
        table.duration("source.silence-timeout", socket::silenceTimeout);
        table.number(
                "source.max-failures",
                count -> socket.reconnect(Reconnect.defaults().giveUpAfter(Math.toIntExact(count))));
        return socket.build();
    }

    private static Source webSocket(TableOptions table) {
        Format format = table.format("format");
        WebSocketSource.Builder socket = table.require(
                "url", "a ws:// or wss:// address", url -> WebSocketSource.builder(URI.create(url), format));
        table.get("subscribe").ifPresent(socket::subscribe);
        table.withPrefix("subscribe.").values().forEach(socket::subscribe);
        for (String name : table.withPrefix("header.").keySet()) {
            table.read("header." + name, "a header that a client may set", value -> socket.header(name, value));
        }
        table.size("source.max-message-size", bytes -> socket.maxMessageBytes(Math.toIntExact(bytes)));
        table.duration("source.silence-timeout", socket::silenceTimeout);
        table.number(
                "source.max-failures",
                count -> socket.reconnect(Reconnect.defaults().giveUpAfter(Math.toIntExact(count))));
        return socket.build();
    }
}
