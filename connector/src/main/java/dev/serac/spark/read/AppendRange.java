package dev.serac.spark.read;

import dev.serac.format.Snapshot;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import dev.serac.spark.session.Version;
import java.util.Map;
import java.util.Optional;

/** The snapshots whose appends an incremental read returns. */
record AppendRange(long fromExclusive, long toInclusive) {
  static final String START = "start-snapshot-id";
  static final String END = "end-snapshot-id";
  private static final ValueType<Long> SNAPSHOT_ID = ValueType.longFrom(Long.MIN_VALUE);

  static Optional<AppendRange> of(OpenTable table, Map<String, String> given) {
    Settings options = new Settings(given);
    for (String key : new String[] {"start-timestamp", "end-timestamp"}) {
      if (options.option(key).isPresent()) {
        throw ScanErrors.onlyForChanges(key);
      }
    }
    Optional<Long> start = options.option(START).map(text -> SNAPSHOT_ID.parse(START, text));
    Optional<Long> end = options.option(END).map(text -> SNAPSHOT_ID.parse(END, text));
    if (start.isEmpty()) {
      if (end.isPresent()) {
        throw ScanErrors.endWithoutStart();
      }
      return Optional.empty();
    }
    if (table.version() instanceof Version.Pinned) {
      throw ScanErrors.rangeWithTimeTravel();
    }
    long last =
        end.or(() -> table.snapshot().map(Snapshot::snapshotId))
            .orElseThrow(() -> ScanErrors.rangeWithoutSnapshots(table.name(), start.get()));
    return Optional.of(new AppendRange(start.get(), last));
  }
}
