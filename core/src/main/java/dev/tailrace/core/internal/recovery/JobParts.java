package dev.tailrace.core.internal.recovery;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.input.InputLog;
import dev.tailrace.core.internal.plan.Plan;
import dev.tailrace.core.internal.stage.Line;

/**
 * The parts of a job that hold its state.
 *
 * @param plan its plan
 * @param control its phase and failure
 * @param line its stages
 * @param log its inputs
 */
public record JobParts(Plan plan, Control control, Line line, InputLog log) {}
