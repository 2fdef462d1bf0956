package dev.serac.spark.streaming;

import com.google.common.primitives.Ints;
import dev.serac.format.properties.ValueType;
import dev.serac.scan.changes.Feed;
import dev.serac.scan.changes.StreamPlanner;
import dev.serac.scan.changes.StreamStart;
import dev.serac.spark.session.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.read.streaming.CompositeReadLimit;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.ReadMaxFiles;
import org.apache.spark.sql.connector.read.streaming.ReadMaxRows;

/** The options of {@code readStream}. */
final class StreamOptions {
  private final Settings settings;

  StreamOptions(Map<String, String> options) {
    settings = new Settings(options);
    for (String end : List.of("end-snapshot-id", "end-timestamp")) {
      if (settings.option(end).isPresent()) {
        throw StreamErrors.hasAnEnd(end);
      }
    }
  }

  Feed appends() {
    return new Feed.Appends(
        flag("streaming-skip-delete-snapshots"), flag("streaming-skip-overwrite-snapshots"));
  }

  StreamStart start() {
    Optional<Long> fromMillis =
        settings
            .option("stream-from-timestamp", ValueType.LONG)
            // Exclusive, as in a batch read of the changes.
            .or(() -> settings.option("start-timestamp", ValueType.LONG).map(millis -> millis + 1));
    return new StreamStart(
        settings.option("start-snapshot-id", ValueType.LONG).orElse(null), fromMillis.orElse(null));
  }

  ReadLimit readLimit() {
    ReadLimit[] limits =
        Stream.of(
                settings
                    .option("streaming-max-files-per-micro-batch", ValueType.longFrom(1))
                    .map(files -> ReadLimit.maxFiles(Ints.saturatedCast(files))),
                settings
                    .option("streaming-max-rows-per-micro-batch", ValueType.longFrom(1))
                    .map(ReadLimit::maxRows))
            .flatMap(Optional::stream)
            .toArray(ReadLimit[]::new);
    return switch (limits.length) {
      case 0 -> ReadLimit.allAvailable();
      case 1 -> limits[0];
      default -> ReadLimit.compositeLimit(limits);
    };
  }

  /** Spark hands {@link #readLimit} back with each trigger, or no limit under Trigger.Once. */
  static StreamPlanner.Limit limitOf(ReadLimit limit) {
    long files = Long.MAX_VALUE;
    long rows = Long.MAX_VALUE;
    for (ReadLimit part :
        limit instanceof CompositeReadLimit all ? List.of(all.getReadLimits()) : List.of(limit)) {
      if (part instanceof ReadMaxFiles max) {
        files = max.maxFiles();
      } else if (part instanceof ReadMaxRows max) {
        rows = max.maxRows();
      }
    }
    return new StreamPlanner.Limit(files, rows);
  }

  private boolean flag(String key) {
    return settings.option(key, ValueType.BOOLEAN).orElse(false);
  }
}
