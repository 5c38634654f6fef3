package dev.tailrace.examples;

import static dev.tailrace.operators.Aggregates.sum;
import static dev.tailrace.operators.Aggregates.vwap;

import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.job.Publisher;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.Sinks;
import dev.tailrace.operators.TableSink;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import quickfix.ApplicationAdapter;
import quickfix.ConfigError;
import quickfix.DefaultMessageFactory;
import quickfix.FieldNotFound;
import quickfix.MemoryStoreFactory;
import quickfix.Message;
import quickfix.SLF4JLogFactory;
import quickfix.SessionID;
import quickfix.SessionSettings;
import quickfix.SocketInitiator;
import quickfix.field.ExecID;
import quickfix.field.ExecType;
import quickfix.field.LastPx;
import quickfix.field.LastQty;
import quickfix.field.TransactTime;
import quickfix.fix44.ExecutionReport;

/** Publishes the fills of a QuickFIX/J session, and totals them by symbol. The other side is a venue in the same process. */
public final class FixFills extends ApplicationAdapter {
    private static final Schema FILL = Schema.builder()
            .timestamp("ts")
            .string("exec_id")
            .string("symbol")
            .decimal("price", 4)
            .decimal("qty", 0)
            .build();
    private static final TimestampField TS = FILL.timestampField("ts");
    private static final StringField EXEC_ID = FILL.stringField("exec_id");
    private static final StringField SYMBOL = FILL.stringField("symbol");
    private static final DecimalField PRICE = FILL.decimalField("price");
    private static final DecimalField QTY = FILL.decimalField("qty");

    private final Publisher fills;
    private final RowBuilder row;
    private final CountDownLatch loggedOut = new CountDownLatch(1);

    private FixFills(Publisher fills) {
        this.fills = fills;
        row = fills.newRow();
    }

    /** A {@code SocketInitiator} calls this on one thread for all its sessions, which is what a publisher needs. */
    @Override
    public void fromApp(Message message, SessionID session) throws FieldNotFound {
        if (message instanceof ExecutionReport report && report.getChar(ExecType.FIELD) == ExecType.TRADE) {
            // getDecimal keeps the digits as they were sent; getLastPx would pass them through a double.
            fills.publish(row.clear()
                    .setObject(TS, report.getUtcTimeStamp(TransactTime.FIELD).toInstant(ZoneOffset.UTC))
                    .set(EXEC_ID, report.getString(ExecID.FIELD))
                    .set(SYMBOL, report.getSymbol().getValue())
                    .set(PRICE, report.getDecimal(LastPx.FIELD))
                    .set(QTY, report.getDecimal(LastQty.FIELD)));
        }
    }

    @Override
    public void onLogout(SessionID session) {
        loggedOut.countDown();
    }

    static List<Row> run() throws ConfigError, InterruptedException {
        TableSink totals = Sinks.table();
        Pipeline pipeline = Pipeline.named("fills");
        pipeline.input("fills", FILL)
                .upsertBy("exec_id") // A fill that the venue sends again counts once.
                .retainForever()
                .groupBy("symbol")
                .aggregate(sum("qty").as("qty"), vwap("price", "qty").as("vwap"))
                .to(totals);

        try (FixVenue venue = new FixVenue();
                Job job = pipeline.start(JobOptions.defaults())) {
            SessionSettings settings = FixVenue.settings("initiator", "DESK", "VENUE");
            settings.setString("SocketConnectHost", "127.0.0.1");
            settings.setLong("SocketConnectPort", venue.port());
            FixFills desk = new FixFills(job.publisher("fills"));
            SocketInitiator initiator = new SocketInitiator(
                    desk,
                    new MemoryStoreFactory(),
                    settings,
                    new SLF4JLogFactory(settings),
                    new DefaultMessageFactory());
            initiator.start();
            try {
                if (!desk.loggedOut.await(1, TimeUnit.MINUTES)) {
                    throw new IllegalStateException("The venue did not finish its session within a minute.");
                }
            } finally {
                initiator.stop();
            }
            job.finish();
        }
        return totals.snapshot();
    }

    public static void main(String[] args) throws ConfigError, InterruptedException {
        run().forEach(System.out::println);
    }
}
