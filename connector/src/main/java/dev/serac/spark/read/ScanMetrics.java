package dev.serac.spark.read;

import dev.serac.scan.ScanPlan;
import dev.serac.spark.read.file.ReadCounters.Counter;
import dev.serac.spark.read.task.MetricValue;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** What the Spark UI shows of a scan. */
public final class ScanMetrics {
  /** The figures that planning gives; tasks give the {@link Counter}s. */
  private enum Planned {
    MANIFESTS_READ("manifestsRead", "manifests read", plan -> plan.counts().manifests()),
    MANIFESTS_SKIPPED(
        "manifestsSkipped",
        "manifests skipped",
        plan -> plan.counts().totalManifests() - plan.counts().manifests()),
    PARTITIONS_READ("partitionsRead", "partitions read", plan -> plan.counts().partitions()),
    DATA_FILES_READ("dataFilesRead", "data files read", plan -> plan.counts().dataFiles()),
    DATA_FILES_SKIPPED(
        "dataFilesSkipped",
        "data files skipped",
        plan -> plan.counts().totalDataFiles() - plan.counts().dataFiles()),
    DELETE_FILES_READ("deleteFilesRead", "delete files read", plan -> plan.counts().deleteFiles());

    private final String key;
    private final String description;
    private final ToLongFunction<ScanPlan> figure;

    Planned(String key, String description, ToLongFunction<ScanPlan> figure) {
      this.key = key;
      this.description = description;
      this.figure = figure;
    }
  }

  /** Spark makes an instance of its own from the class's name, only to add up tasks' values. */
  public static final class Sum extends CustomSumMetric {
    private final String name;
    private final String description;

    public Sum() {
      this("", "");
    }

    Sum(String name, String description) {
      this.name = name;
      this.description = description;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public String description() {
      return description;
    }
  }

  private ScanMetrics() {}

  static CustomMetric[] all() {
    return Stream.concat(
            Arrays.stream(Planned.values()).map(metric -> new Sum(metric.key, metric.description)),
            Arrays.stream(Counter.values())
                .map(metric -> new Sum(metric.key(), metric.description())))
        .toArray(CustomMetric[]::new);
  }

  static CustomTaskMetric[] of(ScanPlan plan) {
    return Arrays.stream(Planned.values())
        .map(metric -> new MetricValue(metric.key, metric.figure.applyAsLong(plan)))
        .toArray(CustomTaskMetric[]::new);
  }
}
