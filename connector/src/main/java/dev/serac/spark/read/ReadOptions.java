package dev.serac.spark.read;

import static dev.serac.format.properties.TableProperties.ADAPTIVE_SPLIT_SIZE;
import static dev.serac.format.properties.TableProperties.ORC_BATCH_SIZE;
import static dev.serac.format.properties.TableProperties.PARQUET_BATCH_SIZE;
import static dev.serac.format.properties.TableProperties.PARQUET_VECTORIZATION;
import static dev.serac.format.properties.TableProperties.SPLIT_LOOKBACK;
import static dev.serac.format.properties.TableProperties.SPLIT_OPEN_FILE_COST;
import static dev.serac.format.properties.TableProperties.SPLIT_SIZE;

import dev.serac.format.properties.ValueType;
import dev.serac.spark.read.deletes.DeleteCache;
import dev.serac.spark.read.split.SplitOptions;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** How to read, by the options of the read, else the session's settings, else the table's. */
public record ReadOptions(
    SplitOptions splits,
    boolean columnar,
    int parquetBatchSize,
    int orcBatchSize,
    boolean preserveGrouping,
    boolean pushAggregates,
    boolean reportColumnStatistics,
    DeleteCache deleteCache) {
  private static final String SESSION = "spark.sql.iceberg.";
  private static final ValueType<Long> NOT_NEGATIVE = ValueType.longFrom(0);

  public static ReadOptions of(OpenTable table, Map<String, String> given) {
    Settings options = new Settings(given);
    Map<String, String> properties = table.metadata().properties();
    Optional<Integer> batchSize = option(options, "batch-size", PARQUET_BATCH_SIZE.type());
    return new ReadOptions(
        splits(options, properties),
        option(options, "vectorization-enabled", ValueType.BOOLEAN)
            .or(() -> session("vectorization.enabled", ValueType.BOOLEAN))
            .orElseGet(() -> PARQUET_VECTORIZATION.in(properties)),
        batchSize.orElseGet(() -> PARQUET_BATCH_SIZE.in(properties)),
        batchSize.orElseGet(() -> ORC_BATCH_SIZE.in(properties)),
        session("planning.preserve-data-grouping", ValueType.BOOLEAN).orElse(false),
        session("aggregate-push-down.enabled", ValueType.BOOLEAN).orElse(true),
        session("report-column-stats", ValueType.BOOLEAN).orElse(true),
        new DeleteCache(
            session("executor-cache.enabled", ValueType.BOOLEAN).orElse(true),
            session("executor-cache.timeout", NOT_NEGATIVE).orElse(10L),
            session("executor-cache.max-entry-size", NOT_NEGATIVE).orElse(64L << 20),
            session("executor-cache.max-total-size", NOT_NEGATIVE).orElse(128L << 20)));
  }

  private static SplitOptions splits(Settings options, Map<String, String> properties) {
    Optional<Long> chosenSize =
        option(options, "split-size", SPLIT_SIZE.type())
            .or(() -> session("read.split-size", SPLIT_SIZE.type()));
    boolean adaptive =
        chosenSize.isEmpty()
            && session("read.adaptive-split-size.enabled", ValueType.BOOLEAN)
                .orElseGet(() -> ADAPTIVE_SPLIT_SIZE.in(properties));
    int parallelism =
        session("read.adaptive-split-size.parallelism", ValueType.intFrom(1))
            .orElseGet(() -> SparkSession.active().sparkContext().defaultParallelism());
    return new SplitOptions(
        chosenSize.orElseGet(() -> SPLIT_SIZE.in(properties)),
        option(options, "lookback", SPLIT_LOOKBACK.type())
            .orElseGet(() -> SPLIT_LOOKBACK.in(properties)),
        option(options, "file-open-cost", SPLIT_OPEN_FILE_COST.type())
            .orElseGet(() -> SPLIT_OPEN_FILE_COST.in(properties)),
        adaptive ? Math.max(1, parallelism) : 1);
  }

  private static <T> Optional<T> option(Settings options, String key, ValueType<T> type) {
    return options.option(key).map(text -> type.parse(key, text));
  }

  private static <T> Optional<T> session(String key, ValueType<T> type) {
    return Settings.session(SESSION + key).map(text -> type.parse(SESSION + key, text));
  }
}
