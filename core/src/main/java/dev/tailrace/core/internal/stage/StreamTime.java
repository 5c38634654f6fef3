package dev.tailrace.core.internal.stage;

/**
 * How far a stream has got.
 *
 * @param watermark the last that it carried
 * @param idle whether it has said that it is idle
 */
public record StreamTime(long watermark, boolean idle) {}
