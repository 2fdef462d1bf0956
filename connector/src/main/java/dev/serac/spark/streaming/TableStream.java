package dev.serac.spark.streaming;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.scan.changes.ChangeErrors;
import dev.serac.scan.changes.ChangeTask;
import dev.serac.scan.changes.Cursor;
import dev.serac.scan.changes.Feed;
import dev.serac.scan.changes.StreamPlanner;
import dev.serac.scan.changes.StreamStart;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;
import org.jspecify.annotations.Nullable;

/**
 * Follows a branch in micro-batches. All of its state is in the offsets that Spark logs, so it
 * keeps no file in the checkpoint, and needs no snapshot that it has finished.
 */
public final class TableStream implements MicroBatchStream, SupportsTriggerAvailableNow {
  /** Reads the files of one micro-batch, with the columns that the stream began with. */
  public interface Batches {
    Batch of(OpenTable latest, List<ChangeTask> tasks);
  }

  private final Schema schema;
  private final Feed feed;
  private final StreamStart start;
  private final ReadLimit readLimit;
  private final StreamPlanner planner;
  private final Batches batches;
  private OpenTable table;

  /** Spark asks for the readers of a batch right after its partitions. */
  private @Nullable Batch planned;

  /** Under Trigger.AvailableNow, later commits are left for the next run. */
  private boolean frozen;

  private boolean checkedToTheEnd;

  private TableStream(OpenTable table, StreamOptions options, Feed feed, Batches batches) {
    if (!(table.version() instanceof Version.Branch)) {
      throw StreamErrors.timeTravel(table);
    }
    this.table = table;
    this.schema = table.schema();
    this.feed = feed;
    this.start = options.start();
    this.readLimit = options.readLimit();
    this.planner = new StreamPlanner(feed);
    this.batches = batches;
  }

  public static MicroBatchStream ofAppends(
      OpenTable table, Map<String, String> options, Batches batches) {
    StreamOptions parsed = new StreamOptions(options);
    return new TableStream(table, parsed, parsed.appends(), batches);
  }

  public static MicroBatchStream ofChanges(
      OpenTable table, Map<String, String> options, Batches batches) {
    return new TableStream(table, new StreamOptions(options), new Feed.Changes(), batches);
  }

  @Override
  public Offset initialOffset() {
    return StreamOffset.START;
  }

  @Override
  public Offset deserializeOffset(String json) {
    return StreamOffset.parse(json);
  }

  @Override
  public ReadLimit getDefaultReadLimit() {
    return readLimit;
  }

  @Override
  public void prepareForTriggerAvailableNow() {
    refresh();
    frozen = true;
  }

  @Override
  public Offset latestOffset(Offset previous, ReadLimit limit) {
    if (!frozen) {
      refresh();
    }
    Optional<Cursor> place = ((StreamOffset) previous).cursor();
    Snapshot head = table.snapshot().orElse(null);
    if (head == null) {
      if (place.isPresent()) {
        throw ChangeErrors.historyRewritten(table.table(), place.get().snapshotId());
      }
      return previous;
    }
    Cursor from = place.or(() -> start.cursor(table.table(), head, feed)).orElse(null);
    if (from == null) {
      return previous;
    }
    if (frozen && !checkedToTheEnd) {
      // A run that cannot reach its end does not begin.
      planner.check(table.table(), from, head.snapshotId());
      checkedToTheEnd = true;
    }
    Cursor to =
        planner.advance(table.table(), from, head.snapshotId(), StreamOptions.limitOf(limit));
    if (place.isEmpty()) {
      return new StreamOffset(to, from);
    }
    return to.equals(from) ? previous : new StreamOffset(to, null);
  }

  @Override
  public Offset latestOffset() {
    throw new IllegalStateException(
        "Spark asks a source with rate limits for latestOffset(start, limit)");
  }

  @Override
  public InputPartition[] planInputPartitions(Offset previous, Offset next) {
    planned = batches.of(table, tasks((StreamOffset) previous, (StreamOffset) next));
    return planned.planInputPartitions();
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return Objects.requireNonNull(planned, "No batch is planned yet").createReaderFactory();
  }

  @Override
  public void commit(Offset end) {}

  @Override
  public void stop() {}

  @Override
  public String toString() {
    return "SeracStream[" + table + "]";
  }

  private List<ChangeTask> tasks(StreamOffset previous, StreamOffset end) {
    Cursor to = end.cursor().orElse(null);
    if (to == null || previous.equals(end)) {
      return List.of();
    }
    Cursor from =
        previous
            .cursor()
            .or(end::origin)
            .orElseGet(() -> start.cursorInHindsight(table.table(), to));
    return planner.between(table.table(), from, to);
  }

  private void refresh() {
    Schema before = table.schema();
    table = table.refreshed();
    if (!table.schema().equals(before)) {
      for (int id : schema.fieldIds()) {
        if (!stillFits(schema.field(id).orElseThrow(), table.schema().field(id).orElse(null))) {
          throw StreamErrors.columnChanged(table, schema.fullName(id));
        }
      }
    }
  }

  /** Whether rows written from now on can be read as the column that the query was planned with. */
  private static boolean stillFits(Field planned, @Nullable Field now) {
    if (now == null) {
      return !planned.required();
    }
    boolean sameType = !planned.type().fields().isEmpty() || planned.type().equals(now.type());
    return sameType && (now.required() || !planned.required());
  }
}
