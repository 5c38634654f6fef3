package dev.tailrace.flink;

/** The factory of a SQL script's pipeline. Its sinks come from connectors, so even one that prints runs no code of the caller's. */
interface Script extends FlinkPipeline.BindingFactory {}
