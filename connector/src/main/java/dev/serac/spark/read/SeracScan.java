package dev.serac.spark.read;

import com.google.common.base.Suppliers;
import dev.serac.expression.Expression;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.scan.FileTask;
import dev.serac.scan.ScanPlan;
import dev.serac.scan.changes.ChangeTask;
import dev.serac.spark.read.split.Grouping;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.streaming.TableStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportPartitioning;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;
import org.apache.spark.sql.connector.read.partitioning.UnknownPartitioning;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A scan of one version of a table. Its files are planned once, when they are first asked for. */
public final class SeracScan
    implements SupportsReportStatistics, SupportsReportPartitioning, SupportsRuntimeV2Filtering {
  /** A batch that the keys of a join have narrowed, and the thread that is about to take it. */
  private record Narrowed(Thread thread, SeracBatch batch) {}

  private final ScanRequest request;
  private final StructType readSchema;
  private final Map<String, String> options;
  private final Supplier<SeracBatch> batch = Suppliers.memoize(this::planBatch);
  private final Supplier<Statistics> statistics = Suppliers.memoize(this::computeStatistics);
  private @Nullable Narrowed narrowed;
  private volatile @Nullable ScanPlan narrowedPlan;

  /** In a stream: the files of the latest micro-batch, which plans and metrics then describe. */
  private volatile @Nullable FileChoice microBatch;

  SeracScan(ScanRequest request, StructType readSchema, Map<String, String> options) {
    this.request = request;
    this.readSchema = readSchema;
    this.options = options;
  }

  public OpenTable table() {
    return request.files().table();
  }

  public Optional<Snapshot> snapshot() {
    return table().snapshot();
  }

  public Schema projection() {
    return request.projection();
  }

  /** The scan reads no file that is not in it. */
  public ScanPlan plan() {
    return files().plan();
  }

  private FileChoice files() {
    return Objects.requireNonNullElse(microBatch, request.files());
  }

  /** True for every row that the query can see. */
  public Expression filter() {
    return request.files().filter();
  }

  @Override
  public StructType readSchema() {
    return readSchema;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return request.options().columnar()
        ? ColumnarSupportMode.SUPPORTED
        : ColumnarSupportMode.UNSUPPORTED;
  }

  /**
   * Spark may put one scan in several places of a plan, of which only some have a runtime filter.
   * It asks for the batch right after it has filtered, so the filter counts for that one call
   * alone.
   */
  @Override
  public synchronized Batch toBatch() {
    Narrowed pending = narrowed;
    if (pending != null && pending.thread.equals(Thread.currentThread())) {
      narrowed = null;
      return pending.batch;
    }
    return batch.get();
  }

  @Override
  public MicroBatchStream toMicroBatchStream(String checkpointLocation) {
    microBatch = request.files().ofTasks(List.of());
    return TableStream.ofAppends(
        table(),
        options,
        (latest, changes) -> {
          FileChoice files =
              FileChoice.of(latest, Map.of())
                  .ofTasks(changes.stream().map(ChangeTask::rows).toList());
          microBatch = files;
          return new SeracBatch(request, files, null);
        });
  }

  @Override
  public NamedReference[] filterAttributes() {
    boolean worthIt =
        request.plainQuery() && request.limit() == Long.MAX_VALUE && plan().tasks().size() > 1;
    return worthIt ? RuntimeFilters.columns(projection()) : new NamedReference[0];
  }

  @Override
  public synchronized void filter(Predicate[] predicates) {
    FileChoice files = request.files().where(RuntimeFilters.convert(table().schema(), predicates));
    narrowedPlan = files.plan();
    narrowed = new Narrowed(Thread.currentThread(), batch.get().narrowedTo(files));
  }

  @Override
  public Partitioning outputPartitioning() {
    return batch.get().partitioning().orElseGet(() -> new UnknownPartitioning(0));
  }

  @Override
  public Statistics estimateStatistics() {
    // A stream has no size, and must not pay for a plan of the whole table.
    return microBatch == null ? statistics.get() : ScanStatistics.UNKNOWN;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return ScanMetrics.all();
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    ScanPlan afterJoin = narrowedPlan;
    return ScanMetrics.of(afterJoin == null ? plan() : afterJoin);
  }

  @Override
  public String description() {
    List<String> parts = new ArrayList<>();
    parts.add(files().describeVersion());
    parts.add("Filters: " + (filter() == Expression.TRUE ? "none" : filter()));
    parts.add("Partitions: " + plan().counts().describePartitions());
    parts.add("DataFiles: " + plan().counts().describeDataFiles());
    if (plan().hasDeletes()) {
      parts.add("DeleteFiles: " + plan().counts().deleteFiles());
    }
    if (request.limit() != Long.MAX_VALUE) {
      parts.add("Limit: " + request.limit());
    }
    return table().name() + " [" + String.join(", ", parts) + "]";
  }

  private SeracBatch planBatch() {
    List<FileTask> tasks = plan().tasks();
    Optional<Grouping> grouping =
        request.options().preserveGrouping()
            ? Grouping.of(table().metadata(), projection(), tasks)
            : Optional.empty();
    return new SeracBatch(request, request.files(), grouping.orElse(null));
  }

  private Statistics computeStatistics() {
    return ScanStatistics.of(request, readSchema);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SeracScan that && request.equals(that.request);
  }

  @Override
  public int hashCode() {
    return request.files().hashCode();
  }

  @Override
  public String toString() {
    return "SeracScan(" + table().name() + ")";
  }
}
