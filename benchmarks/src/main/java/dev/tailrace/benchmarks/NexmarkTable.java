package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.NexmarkEvent.Kind;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.Symbol;
import dev.tailrace.core.row.TimestampField;
import java.util.function.Consumer;

/** Publishes the events of one kind to the input that {@code nexmark/tables.sql} declares for them. */
final class NexmarkTable {
    private NexmarkTable() {}

    static Consumer<NexmarkEvent> writer(Kind kind, Publisher input, Symbol[] texts) {
        return switch (kind) {
            case PERSON -> people(input, texts);
            case AUCTION -> auctions(input, texts);
            case BID -> bids(input, texts);
        };
    }

    private static Consumer<NexmarkEvent> people(Publisher input, Symbol[] texts) {
        RowBuilder row = input.newRow();
        Schema schema = row.schema();
        Int64Field id = schema.int64Field("id");
        StringField name = schema.stringField("name");
        StringField email = schema.stringField("email");
        StringField card = schema.stringField("card");
        StringField city = schema.stringField("city");
        StringField state = schema.stringField("state");
        TimestampField ts = schema.timestampField("ts");
        StringField extra = schema.stringField("extra");
        return event -> input.publish(row.set(id, event.person)
                .set(name, texts[event.name])
                .set(email, texts[event.email])
                .set(card, texts[event.card])
                .set(city, texts[event.city])
                .set(state, texts[event.state])
                .set(ts, event.time * Pipelines.NANOS_PER_MS)
                .set(extra, texts[event.extra]));
    }

    private static Consumer<NexmarkEvent> auctions(Publisher input, Symbol[] texts) {
        RowBuilder row = input.newRow();
        Schema schema = row.schema();
        Int64Field id = schema.int64Field("id");
        StringField item = schema.stringField("item");
        StringField description = schema.stringField("description");
        Int64Field initialBid = schema.int64Field("initial_bid");
        Int64Field reserve = schema.int64Field("reserve");
        TimestampField ts = schema.timestampField("ts");
        TimestampField expires = schema.timestampField("expires");
        Int64Field seller = schema.int64Field("seller");
        Int64Field category = schema.int64Field("category");
        StringField extra = schema.stringField("extra");
        return event -> input.publish(row.set(id, event.auction)
                .set(item, texts[event.name])
                .set(description, texts[event.description])
                .set(initialBid, event.price)
                .set(reserve, event.reserve)
                .set(ts, event.time * Pipelines.NANOS_PER_MS)
                .set(expires, event.expires * Pipelines.NANOS_PER_MS)
                .set(seller, event.person)
                .set(category, event.category)
                .set(extra, texts[event.extra]));
    }

    private static Consumer<NexmarkEvent> bids(Publisher input, Symbol[] texts) {
        RowBuilder row = input.newRow();
        Schema schema = row.schema();
        Int64Field auction = schema.int64Field("auction");
        Int64Field bidder = schema.int64Field("bidder");
        Int64Field price = schema.int64Field("price");
        TimestampField ts = schema.timestampField("ts");
        StringField extra = schema.stringField("extra");
        return event -> input.publish(row.set(auction, event.auction)
                .set(bidder, event.person)
                .set(price, event.price)
                .set(ts, event.time * Pipelines.NANOS_PER_MS)
                .set(extra, texts[event.extra]));
    }
}
