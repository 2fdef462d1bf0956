package dev.serac.spark.write;

import static dev.serac.format.properties.ValueType.BOOLEAN;

import dev.serac.error.Spelling;
import dev.serac.format.FileFormat;
import dev.serac.format.PartitionSpec;
import dev.serac.format.properties.DeleteGranularity;
import dev.serac.format.properties.DistributionMode;
import dev.serac.format.properties.Property;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one write makes its files: its options, then the session's settings, then the table's. */
public final class WriteOptions {
  private static final String SESSION = "spark.sql.iceberg.";

  /** Ignoring a slip in one of these would replace other rows than the user meant. */
  private static final List<String> ROW_CHOOSING =
      List.of(
          WriteModes.REPLACE_WHERE,
          WriteModes.PARTITION_OVERWRITE_MODE,
          WriteModes.OVERWRITE_MODE,
          WriteModes.ISOLATION_LEVEL,
          WriteModes.VALIDATE_FROM,
          SnapshotTarget.TXN_APP_ID,
          SnapshotTarget.TXN_VERSION);

  /** A shuffle's rows are about this many times as large as the Parquet that they become. */
  private static final long SHUFFLE_EXPANSION = 3;

  private static final long ADVISORY_FILE_BYTES = 128L << 20;

  private final OpenTable table;
  private final Settings settings;

  public WriteOptions(OpenTable table, Map<String, String> options) {
    this.table = table;
    this.settings = new Settings(options);
    for (String key : options.keySet()) {
      if (ROW_CHOOSING.stream().noneMatch(key::equalsIgnoreCase)) {
        Optional<String> meant =
            key.startsWith("serac.")
                ? Spelling.nearest(key, ROW_CHOOSING)
                : Spelling.nearMiss(key, ROW_CHOOSING);
        if (meant.isPresent()) {
          throw WriteErrors.mistypedOption(key, meant.get());
        }
      }
    }
  }

  Settings settings() {
    return settings;
  }

  public FileFormat format() {
    return overridden("write-format", TableProperties.FILE_FORMAT);
  }

  public FileFormat deleteFormat() {
    return settings
        .option("delete-format", TableProperties.FILE_FORMAT.type())
        .or(() -> TableProperties.DELETE_FILE_FORMAT.in(properties()))
        .orElseGet(this::format);
  }

  public long targetFileSizeBytes() {
    return overridden("target-file-size-bytes", TableProperties.TARGET_FILE_SIZE);
  }

  public long targetDeleteFileSizeBytes() {
    return overridden("target-delete-file-size-bytes", TableProperties.DELETE_TARGET_FILE_SIZE);
  }

  public DeleteGranularity deleteGranularity() {
    return overridden("delete-granularity", TableProperties.DELETE_GRANULARITY);
  }

  public PartitionSpec spec() {
    int id =
        settings
            .option("output-spec-id", ValueType.intFrom(0))
            .orElse(table.metadata().defaultSpecId());
    if (!table.metadata().specs().containsKey(id)) {
      throw WriteErrors.unknownSpec(table.name(), id);
    }
    return table.metadata().spec(id);
  }

  Optional<DistributionMode> distributionMode() {
    return optionOrSession("distribution-mode", ValueType.oneOf(DistributionMode.values()))
        .or(() -> TableProperties.DISTRIBUTION_MODE.in(properties()));
  }

  boolean usesTableLayout() {
    return settings.option("use-table-distribution-and-ordering", BOOLEAN).orElse(true);
  }

  long advisoryPartitionSizeBytes() {
    return optionOrSession("advisory-partition-size", ValueType.longFrom(1))
        .or(() -> TableProperties.ADVISORY_PARTITION_SIZE.in(properties()))
        .orElse(Math.min(ADVISORY_FILE_BYTES, targetFileSizeBytes()) * SHUFFLE_EXPANSION);
  }

  boolean mergesSchema() {
    return settings
        .option("mergeSchema", BOOLEAN)
        .or(() -> optionOrSession("merge-schema", BOOLEAN))
        .orElse(false);
  }

  /** The table properties that this write overrides for files of a format. */
  public Map<String, String> overrides(FileFormat format) {
    Map<String, String> overrides = new HashMap<>();
    for (String name : List.of("compression-codec", "compression-level", "compression-strategy")) {
      optionOrSession(name, ValueType.TEXT)
          .ifPresent(
              value -> overrides.put("write." + ValueType.spelling(format) + "." + name, value));
    }
    for (String name : List.of("shred-variants", "variant-inference-buffer-size")) {
      optionOrSession(name, ValueType.TEXT)
          .ifPresent(value -> overrides.put("write.parquet." + name, value));
    }
    return overrides;
  }

  private <T> Optional<T> optionOrSession(String key, ValueType<T> type) {
    return settings.option(key, type).or(() -> Settings.session(SESSION + key, type));
  }

  private <T> T overridden(String key, Property<T> property) {
    return settings.option(key, property.type()).orElseGet(() -> property.in(properties()));
  }

  private Map<String, String> properties() {
    return table.metadata().properties();
  }
}
