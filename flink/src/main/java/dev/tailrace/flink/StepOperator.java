package dev.tailrace.flink;

import dev.tailrace.core.internal.time.Times;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** Runs a piece that other pieces feed. All their streams are one Flink input, and their tables are a second. */
@SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
abstract class StepOperator extends PieceOperator {
    private static final long serialVersionUID = 1;

    transient Driver driver;
    transient Intake intake;
    private transient StepState state;
    private transient boolean loaded;

    private StepOperator(Recipe recipe, int id) {
        super(recipe, id);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        RunningPiece running = build(false);
        driver = new Driver(running);
        intake = new Intake(running, driver, new Budget(running.name, recipe.backlogBytes()));
        state = new StepState(running, driver, intake);
        state.restore(context);
    }

    @Override
    public void open() throws Exception {
        super.open();
        if (driver.readsClock()) {
            Ticker.every(getProcessingTimeService(), running().tickMillis(), this::tick);
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        state.save(context);
    }

    @Override
    protected boolean isUsingCustomRawKeyedState() {
        return true;
    }

    /** None of Flink's keyed state is used, so it need not find the key of each row. */
    @Override
    public boolean hasKeyContext1() {
        return false;
    }

    @Override
    public boolean hasKeyContext2() {
        return false;
    }

    @Override
    public void finish() {
        load();
        intake.advance(Times.END);
        driver.finish();
    }

    void tick() {
        driver.tick();
    }

    /** Not in {@code open}, where nothing may be sent yet. */
    final void load() {
        if (!loaded) {
            loaded = true;
            intake.loaded(state.restoredWatermark());
        }
    }

    static final class Plain extends StepOperator implements OneInputStreamOperator<Frame, Frame> {
        private static final long serialVersionUID = 1;

        Plain(Recipe recipe, int id) {
            super(recipe, id);
        }

        /** What a restored timer gives must not be behind the restored watermark. */
        @Override
        void tick() {
            load();
            super.tick();
        }

        @Override
        public void processElement(StreamRecord<Frame> element) {
            load();
            intake.offer(element.getValue());
        }

        @Override
        public void processWatermark(Watermark watermark) {
            load();
            intake.advance(Millis.fromFlink(watermark.getTimestamp()));
        }

        @Override
        public void processWatermarkStatus(WatermarkStatus status) {
            load();
            driver.setIdle(status.isIdle());
        }
    }

    static final class WithTables extends StepOperator
            implements TwoInputStreamOperator<Frame, Frame, Frame>, BoundedMultiInput {
        private static final long serialVersionUID = 1;
        private static final int TABLES = 2;

        private boolean tablesEnded;
        private boolean idle;

        WithTables(Recipe recipe, int id) {
            super(recipe, id);
        }

        @Override
        public void processElement1(StreamRecord<Frame> element) {
            intake.offer(element.getValue());
        }

        @Override
        public void processElement2(StreamRecord<Frame> element) {
            driver.deliver(element.getValue());
        }

        @Override
        public void processWatermark1(Watermark watermark) {
            intake.advance(Millis.fromFlink(watermark.getTimestamp()));
        }

        @Override
        public void processWatermark2(Watermark ofATable) {}

        /** While rows wait for the tables, the piece must go on holding time back. */
        @Override
        protected void processWatermarkStatus(WatermarkStatus status, int index) {
            if (index == 0) {
                idle = status.isIdle();
                driver.setIdle(idle && tablesEnded);
            }
        }

        @Override
        public void endInput(int input) {
            if (input == TABLES) {
                tablesEnded = true;
                load();
                driver.setIdle(idle);
            }
        }
    }
}
