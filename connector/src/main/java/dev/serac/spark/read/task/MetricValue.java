package dev.serac.spark.read.task;

import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** One figure for the Spark UI. */
public record MetricValue(String name, long value) implements CustomTaskMetric {}
