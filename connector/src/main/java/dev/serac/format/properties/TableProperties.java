package dev.serac.format.properties;

import static dev.serac.format.properties.ValueType.BOOLEAN;
import static dev.serac.format.properties.ValueType.PATH;
import static dev.serac.format.properties.ValueType.PROBABILITY;
import static dev.serac.format.properties.ValueType.TEXT;
import static dev.serac.format.properties.ValueType.intBetween;
import static dev.serac.format.properties.ValueType.intFrom;
import static dev.serac.format.properties.ValueType.longFrom;
import static dev.serac.format.properties.ValueType.oneOf;

import com.google.common.base.CharMatcher;
import dev.serac.format.FileFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every table property that Serac knows. Sizes are in bytes. See docs/settings.md. */
public final class TableProperties {
  private static final PropertySet KNOWN = new PropertySet();
  private static final int MB = 1024 * 1024;
  private static final ValueType<FileFormat> FORMAT =
      oneOf(new FileFormat[] {FileFormat.PARQUET, FileFormat.AVRO, FileFormat.ORC});
  private static final ValueType<Integer> LEVEL = intBetween(-131_072, 22);
  private static final ValueType<RowLevelMode> MODE = oneOf(RowLevelMode.values());
  private static final ValueType<IsolationLevel> ISOLATION = oneOf(IsolationLevel.values());
  private static final ValueType<DistributionMode> DISTRIBUTION = oneOf(DistributionMode.values());

  // Reading

  public static final Property<Long> SPLIT_SIZE =
      of("read.split.target-size", longFrom(1), 128L * MB);
  public static final Property<Integer> SPLIT_LOOKBACK =
      of("read.split.planning-lookback", intFrom(1), 10);
  public static final Property<Long> SPLIT_OPEN_FILE_COST =
      of("read.split.open-file-cost", longFrom(0), 4L * MB);
  public static final Property<Boolean> ADAPTIVE_SPLIT_SIZE =
      of("read.split.adaptive-size.enabled", BOOLEAN, true);
  public static final Property<Boolean> PARQUET_VECTORIZATION =
      of("read.parquet.vectorization.enabled", BOOLEAN, true);
  public static final Property<Integer> PARQUET_BATCH_SIZE =
      of("read.parquet.vectorization.batch-size", intFrom(1), 5000);
  public static final Property<Integer> ORC_BATCH_SIZE =
      of("read.orc.vectorization.batch-size", intFrom(1), 5000);
  public static final Property<Optional<String>> NAME_MAPPING =
      optional("schema.name-mapping.default", TEXT);

  // File formats

  public static final Property<FileFormat> FILE_FORMAT =
      of("write.format.default", FORMAT, FileFormat.PARQUET);
  public static final Property<Optional<FileFormat>> DELETE_FILE_FORMAT =
      optional("write.delete.format.default", FORMAT);
  public static final Property<Long> PARQUET_ROW_GROUP_SIZE =
      of("write.parquet.row-group-size-bytes", longFrom(1), 128L * MB);
  public static final Property<Boolean> PARQUET_ROW_GROUP_SIZE_UNCOMPRESSED =
      of("write.parquet.row-group-size-track-uncompressed", BOOLEAN, false);
  public static final Property<Integer> PARQUET_PAGE_SIZE =
      of("write.parquet.page-size-bytes", intFrom(1), MB);
  public static final Property<String> PARQUET_PAGE_VERSION =
      of("write.parquet.page-version", oneOf("v1", "v2"), "v1");
  public static final Property<Integer> PARQUET_PAGE_ROW_LIMIT =
      of("write.parquet.page-row-limit", intFrom(1), 20_000);
  public static final Property<Integer> PARQUET_DICT_SIZE =
      of("write.parquet.dict-size-bytes", intFrom(1), 2 * MB);
  public static final Property<String> PARQUET_CODEC =
      of(
          "write.parquet.compression-codec",
          oneOf("zstd", "brotli", "lz4", "lz4_raw", "gzip", "snappy", "uncompressed"),
          "zstd");
  public static final Property<Optional<Integer>> PARQUET_COMPRESSION_LEVEL =
      optional("write.parquet.compression-level", LEVEL);
  public static final Property<Boolean> PARQUET_SHRED_VARIANTS =
      of("write.parquet.shred-variants", BOOLEAN, false);
  public static final Property<Integer> PARQUET_VARIANT_BUFFER_SIZE =
      of("write.parquet.variant-inference-buffer-size", intFrom(1), 100);
  public static final ColumnProperty<Boolean> PARQUET_BLOOM_FILTER_ENABLED =
      perColumn("write.parquet.bloom-filter-enabled.column.", BOOLEAN);
  public static final Property<Integer> PARQUET_BLOOM_FILTER_MAX_BYTES =
      of("write.parquet.bloom-filter-max-bytes", intFrom(1), MB);
  public static final ColumnProperty<Double> PARQUET_BLOOM_FILTER_FPP =
      perColumn("write.parquet.bloom-filter-fpp.column.", PROBABILITY);
  public static final ColumnProperty<Long> PARQUET_BLOOM_FILTER_NDV =
      perColumn("write.parquet.bloom-filter-ndv.column.", longFrom(1));
  public static final Property<Boolean> PARQUET_BLOOM_FILTER_ADAPTIVE =
      of("write.parquet.bloom-filter-adaptive-enabled", BOOLEAN, false);
  public static final ColumnProperty<Boolean> PARQUET_STATS_ENABLED =
      perColumn("write.parquet.stats-enabled.column.", BOOLEAN);
  public static final ColumnProperty<Boolean> PARQUET_DICT_ENABLED =
      perColumn("write.parquet.dict-encoding-enabled.column.", BOOLEAN);
  public static final Property<String> AVRO_CODEC =
      of("write.avro.compression-codec", oneOf("gzip", "zstd", "snappy", "uncompressed"), "gzip");
  public static final Property<Optional<Integer>> AVRO_COMPRESSION_LEVEL =
      optional("write.avro.compression-level", LEVEL);
  public static final Property<Long> ORC_STRIPE_SIZE =
      of("write.orc.stripe-size-bytes", longFrom(1), 64L * MB);
  public static final Property<Long> ORC_BLOCK_SIZE =
      of("write.orc.block-size-bytes", longFrom(1), 256L * MB);
  public static final Property<String> ORC_CODEC =
      of(
          "write.orc.compression-codec",
          oneOf("zstd", "lz4", "lzo", "zlib", "snappy", "none"),
          "zlib");
  public static final Property<String> ORC_COMPRESSION_STRATEGY =
      of("write.orc.compression-strategy", oneOf("speed", "compression"), "speed");
  public static final Property<String> ORC_BLOOM_FILTER_COLUMNS =
      of("write.orc.bloom.filter.columns", TEXT, "");
  public static final Property<Double> ORC_BLOOM_FILTER_FPP =
      of("write.orc.bloom.filter.fpp", PROBABILITY, 0.05);

  // Writing

  public static final Property<Long> TARGET_FILE_SIZE =
      of("write.target-file-size-bytes", longFrom(1), 512L * MB);
  public static final Property<Long> DELETE_TARGET_FILE_SIZE =
      of("write.delete.target-file-size-bytes", longFrom(1), 64L * MB);
  public static final Property<Optional<DistributionMode>> DISTRIBUTION_MODE =
      optional("write.distribution-mode", DISTRIBUTION);
  public static final Property<Optional<Long>> ADVISORY_PARTITION_SIZE =
      optional("write.spark.advisory-partition-size-bytes", longFrom(1));
  public static final Property<Boolean> WAP_ENABLED = of("write.wap.enabled", BOOLEAN, false);
  public static final Property<Boolean> ACCEPT_ANY_SCHEMA =
      lenient("write.spark.accept-any-schema", BOOLEAN, false);
  public static final Property<Integer> METRICS_MAX_INFERRED_COLUMNS =
      lenient("write.metadata.metrics.max-inferred-column-defaults", intFrom(0), 100);
  public static final Property<MetricsMode> METRICS_DEFAULT =
      lenient("write.metadata.metrics.default", MetricsMode.TYPE, MetricsMode.truncate(16));
  public static final ColumnProperty<MetricsMode> METRICS_COLUMN =
      perColumn("write.metadata.metrics.column.", MetricsMode.TYPE);
  public static final Property<Optional<String>> DATA_PATH = optional("write.data.path", PATH);
  public static final Property<Optional<String>> LOCATION_PROVIDER =
      optional("write.location-provider.impl", TEXT);
  public static final Property<Boolean> OBJECT_STORAGE_ENABLED =
      of("write.object-storage.enabled", BOOLEAN, false);
  public static final Property<Boolean> OBJECT_STORAGE_PARTITIONED_PATHS =
      of("write.object-storage.partitioned-paths", BOOLEAN, true);

  // Row-level changes

  public static final Property<RowLevelMode> DELETE_MODE =
      of("write.delete.mode", MODE, RowLevelMode.COPY_ON_WRITE);
  public static final Property<IsolationLevel> DELETE_ISOLATION_LEVEL =
      of("write.delete.isolation-level", ISOLATION, IsolationLevel.SERIALIZABLE);
  public static final Property<RowLevelMode> UPDATE_MODE =
      of("write.update.mode", MODE, RowLevelMode.COPY_ON_WRITE);
  public static final Property<IsolationLevel> UPDATE_ISOLATION_LEVEL =
      of("write.update.isolation-level", ISOLATION, IsolationLevel.SERIALIZABLE);
  public static final Property<RowLevelMode> MERGE_MODE =
      of("write.merge.mode", MODE, RowLevelMode.COPY_ON_WRITE);
  public static final Property<IsolationLevel> MERGE_ISOLATION_LEVEL =
      of("write.merge.isolation-level", ISOLATION, IsolationLevel.SERIALIZABLE);

  /** Spark has always defaulted to a delete file for each data file, unlike other engines. */
  public static final Property<DeleteGranularity> DELETE_GRANULARITY =
      of("write.delete.granularity", oneOf(DeleteGranularity.values()), DeleteGranularity.FILE);

  // Committing

  public static final Property<Optional<String>> METADATA_PATH =
      KNOWN.add(Property.optional("write.metadata.path", PATH).lenient());
  public static final Property<String> METADATA_CODEC =
      lenient("write.metadata.compression-codec", oneOf("none", "gzip"), "none");
  public static final Property<Boolean> METADATA_DELETE_AFTER_COMMIT =
      lenient("write.metadata.delete-after-commit.enabled", BOOLEAN, false);
  public static final Property<Integer> METADATA_PREVIOUS_VERSIONS_MAX =
      lenient("write.metadata.previous-versions-max", intFrom(0), 100);
  public static final Property<Integer> SUMMARY_PARTITION_LIMIT =
      lenient("write.summary.partition-limit", intFrom(0), 0);
  public static final Property<Optional<Integer>> COMMIT_NUM_RETRIES =
      KNOWN.add(Property.optional("commit.retry.num-retries", intFrom(0)).lenient());
  // A race is decided within milliseconds, and a long pause would only starve its loser.
  public static final Property<Long> COMMIT_MIN_WAIT_MS =
      lenient("commit.retry.min-wait-ms", longFrom(0), 5L);
  public static final Property<Long> COMMIT_MAX_WAIT_MS =
      lenient("commit.retry.max-wait-ms", longFrom(0), 1000L);
  public static final Property<Long> COMMIT_TOTAL_TIMEOUT_MS =
      lenient("commit.retry.total-timeout-ms", longFrom(0), 1_800_000L);
  public static final Property<Integer> STATUS_CHECK_NUM_RETRIES =
      lenient("commit.status-check.num-retries", intFrom(0), 3);
  public static final Property<Long> STATUS_CHECK_MIN_WAIT_MS =
      lenient("commit.status-check.min-wait-ms", longFrom(0), 1000L);
  public static final Property<Long> STATUS_CHECK_MAX_WAIT_MS =
      lenient("commit.status-check.max-wait-ms", longFrom(0), 60_000L);
  public static final Property<Long> STATUS_CHECK_TOTAL_TIMEOUT_MS =
      lenient("commit.status-check.total-timeout-ms", longFrom(0), 1_800_000L);
  public static final Property<Long> MANIFEST_TARGET_SIZE =
      lenient("commit.manifest.target-size-bytes", longFrom(1), 8L * MB);
  public static final Property<Integer> MANIFEST_MIN_COUNT_TO_MERGE =
      lenient("commit.manifest.min-count-to-merge", intFrom(0), 100);
  public static final Property<Boolean> MANIFEST_MERGE_ENABLED =
      lenient("commit.manifest-merge.enabled", BOOLEAN, true);

  // Upkeep

  public static final Property<Long> MAX_SNAPSHOT_AGE_MS =
      of("history.expire.max-snapshot-age-ms", longFrom(0), 432_000_000L);
  public static final Property<Integer> MIN_SNAPSHOTS_TO_KEEP =
      of("history.expire.min-snapshots-to-keep", intFrom(1), 1);
  public static final Property<Long> MAX_REF_AGE_MS =
      of("history.expire.max-ref-age-ms", longFrom(0), Long.MAX_VALUE);
  public static final Property<Boolean> GC_ENABLED = of("gc.enabled", BOOLEAN, true);

  // A table in a Hive Metastore. Where these are not set, Hadoop's configuration decides.

  public static final Property<Optional<Boolean>> HIVE_LOCK_ENABLED =
      KNOWN.add(Property.optional("engine.hive.lock-enabled", BOOLEAN).lenient());
  public static final Property<Optional<Boolean>> HIVE_ENABLED =
      KNOWN.add(Property.optional("engine.hive.enabled", BOOLEAN).lenient());

  // The table itself. The format version is given as a property, but never stored as one.

  public static final Property<Integer> FORMAT_VERSION = of("format-version", intBetween(1, 3), 2);
  public static final Property<Optional<String>> ENCRYPTION_KEY_ID =
      optional("encryption.key-id", TEXT);

  // Serac's own

  public static final Property<Boolean> SPLICE_ENABLED = of("serac.splice.enabled", BOOLEAN, true);
  public static final Property<Boolean> ADAPTIVE_ROW_LEVEL =
      of("serac.row-level.adaptive", BOOLEAN, false);
  public static final Property<Double> ADAPTIVE_MAX_DEAD_SHARE =
      of("serac.row-level.adaptive.max-deleted-share", PROBABILITY, 0.2);
  public static final Property<Boolean> ROW_LEVEL_RERUN =
      of("serac.row-level.rerun-on-conflict", BOOLEAN, true);
  public static final Property<Boolean> AUTO_MAINTAIN =
      lenient("serac.auto-maintain", BOOLEAN, false);

  // These have no effect here. They are checked when set, since a bad value stops other engines.
  static {
    optional("read.split.metadata-target-size", longFrom(1));
    optional("read.orc.vectorization.enabled", BOOLEAN);
    optional("read.data-planning-mode", oneOf("auto", "local", "distributed"));
    optional("read.delete-planning-mode", oneOf("auto", "local", "distributed"));
    optional("write.spark.fanout.enabled", BOOLEAN);
    optional("write.delete.distribution-mode", DISTRIBUTION);
    optional("write.update.distribution-mode", DISTRIBUTION);
    optional("write.merge.distribution-mode", DISTRIBUTION);
    optional("compatibility.snapshot-id-inheritance.enabled", BOOLEAN);
    optional("encryption.data-key-length", oneOf("16", "24", "32"));
  }

  private TableProperties() {}

  /**
   * Refuses a bad value of a known property and an unknown {@code serac.} key. Other unknown keys
   * pass, since they may be another engine's.
   *
   * @param changed only the properties being set, so that a bad one in the table blocks nothing
   * @return what to store: the same, without blanks around known keys and their values
   */
  public static Map<String, String> check(Map<String, String> changed) {
    Map<String, String> checked = KNOWN.check(changed);
    if (checked.containsKey(ENCRYPTION_KEY_ID.key())) {
      throw PropertyErrors.encryption(ENCRYPTION_KEY_ID.key());
    }
    return checked;
  }

  /** Each unknown key that looks like a slip, with the known key that was probably meant. */
  public static Map<String, String> nearMisses(Map<String, String> properties) {
    return KNOWN.nearMisses(properties);
  }

  /** Each known key with an invalid value, with a sentence on what it accepts. */
  public static Map<String, String> badValues(Map<String, String> properties) {
    return KNOWN.badValues(properties);
  }

  /** Where a table or view at this location keeps its metadata, without a slash at the end. */
  public static String metadataFolder(String location, Map<String, String> properties) {
    CharMatcher slash = CharMatcher.is('/');
    String path = METADATA_PATH.in(properties).orElse("metadata");
    boolean absolute = path.startsWith("/") || path.contains(":/");
    return slash.trimTrailingFrom(absolute ? path : slash.trimTrailingFrom(location) + "/" + path);
  }

  public static List<Property<?>> all() {
    return KNOWN.properties();
  }

  /** The properties whose keys end in a column's name, and so must follow it when it is renamed. */
  public static List<ColumnProperty<?>> perColumn() {
    return KNOWN.perColumn();
  }

  private static <T> ColumnProperty<T> perColumn(String prefix, ValueType<T> type) {
    return KNOWN.add(new ColumnProperty<>(prefix, type));
  }

  private static <T> Property<T> of(String key, ValueType<T> type, T defaultValue) {
    return KNOWN.add(Property.of(key, type, defaultValue));
  }

  private static <T> Property<T> lenient(String key, ValueType<T> type, T defaultValue) {
    return KNOWN.add(Property.of(key, type, defaultValue).lenient());
  }

  private static <T> Property<Optional<T>> optional(String key, ValueType<T> type) {
    return KNOWN.add(Property.optional(key, type));
  }
}
