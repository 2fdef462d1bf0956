package dev.serac.procedures.compaction;

import static dev.serac.format.properties.ValueType.BOOLEAN;
import static dev.serac.format.properties.ValueType.TEXT;
import static dev.serac.format.properties.ValueType.intFrom;
import static dev.serac.format.properties.ValueType.longFrom;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.Property;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.properties.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options of one compaction, with the table's defaults filled in. */
public final class CompactionOptions {
  /** In which order groups are rewritten. */
  enum JobOrder {
    NONE,
    BYTES_ASC,
    BYTES_DESC,
    FILES_ASC,
    FILES_DESC
  }

  static final Property<Integer> MAX_CONCURRENT_GROUPS =
      Property.of("max-concurrent-file-group-rewrites", intFrom(1), 5);
  static final Property<Boolean> PARTIAL_PROGRESS =
      Property.of("partial-progress.enabled", BOOLEAN, false);
  static final Property<Integer> MAX_COMMITS =
      Property.of("partial-progress.max-commits", intFrom(1), 10);
  static final Property<Optional<Integer>> MAX_FAILED_COMMITS =
      Property.optional("partial-progress.max-failed-commits", intFrom(0));
  static final Property<Boolean> USE_STARTING_SEQUENCE_NUMBER =
      Property.of("use-starting-sequence-number", BOOLEAN, true);
  static final Property<JobOrder> JOB_ORDER =
      Property.of("rewrite-job-order", ValueType.oneOf(JobOrder.values()), JobOrder.NONE);
  static final Property<Integer> MIN_INPUT_FILES = Property.of("min-input-files", intFrom(1), 5);
  static final Property<Boolean> REWRITE_ALL = Property.of("rewrite-all", BOOLEAN, false);
  static final Property<Long> MAX_GROUP_BYTES =
      Property.of("max-file-group-size-bytes", longFrom(1), 100L << 30);
  static final Property<Long> MAX_GROUP_FILES =
      Property.of("max-file-group-input-files", longFrom(1), Long.MAX_VALUE);
  static final Property<Integer> DELETE_FILE_THRESHOLD =
      Property.of("delete-file-threshold", intFrom(0), Integer.MAX_VALUE);
  static final Property<Boolean> REMOVE_DANGLING_DELETES =
      Property.of("remove-dangling-deletes", BOOLEAN, false);
  static final Property<Integer> MAX_FILES =
      Property.of("max-files-to-rewrite", intFrom(1), Integer.MAX_VALUE);
  static final Property<Integer> SHUFFLE_PARTITIONS_PER_FILE =
      Property.of("shuffle-partitions-per-file", intFrom(1), 1);
  static final Property<Integer> VAR_LENGTH_CONTRIBUTION =
      Property.of("var-length-contribution", ValueType.intBetween(1, 1 << 16), 8);
  static final Property<Integer> MAX_OUTPUT_SIZE =
      Property.of("max-output-size", intFrom(1), Integer.MAX_VALUE);
  static final Property<Optional<Long>> TARGET_BYTES =
      Property.optional("target-file-size-bytes", longFrom(1));
  private static final Property<Optional<Long>> MIN_BYTES =
      Property.optional("min-file-size-bytes", longFrom(0));
  private static final Property<Optional<Long>> MAX_BYTES =
      Property.optional("max-file-size-bytes", longFrom(1));
  private static final Property<Optional<Integer>> OUTPUT_SPEC_ID =
      Property.optional("output-spec-id", intFrom(0));
  private static final Property<String> DELETE_RATIO =
      Property.of("delete-ratio-threshold", TEXT, "0.3");
  private static final Property<String> COMPRESSION_FACTOR =
      Property.of("compression-factor", TEXT, "1.0");

  static final List<Property<?>> OF_ANY_FILES =
      List.of(
          MAX_CONCURRENT_GROUPS,
          PARTIAL_PROGRESS,
          MAX_COMMITS,
          JOB_ORDER,
          TARGET_BYTES,
          MIN_BYTES,
          MAX_BYTES,
          MIN_INPUT_FILES,
          REWRITE_ALL,
          MAX_GROUP_BYTES,
          MAX_GROUP_FILES,
          MAX_FILES);
  static final List<Property<?>> GENERAL =
      ImmutableList.<Property<?>>builder()
          .addAll(OF_ANY_FILES)
          .add(
              MAX_FAILED_COMMITS, USE_STARTING_SEQUENCE_NUMBER, DELETE_FILE_THRESHOLD, DELETE_RATIO)
          .add(OUTPUT_SPEC_ID, REMOVE_DANGLING_DELETES)
          .build();
  static final List<Property<?>> SORTING = List.of(COMPRESSION_FACTOR, SHUFFLE_PARTITIONS_PER_FILE);
  static final List<Property<?>> Z_ORDER = List.of(VAR_LENGTH_CONTRIBUTION, MAX_OUTPUT_SIZE);

  private final Map<String, String> given;
  private final FileSizes sizes;
  private final int specId;
  private final double deleteRatio;
  private final double compressionFactor;

  public CompactionOptions(Map<String, String> given, TableMetadata table) {
    this.given = Map.copyOf(given);
    long target =
        get(TARGET_BYTES).orElseGet(() -> TableProperties.TARGET_FILE_SIZE.in(table.properties()));
    sizes = FileSizes.around(target, get(MIN_BYTES), get(MAX_BYTES));
    specId = get(OUTPUT_SPEC_ID).orElse(table.defaultSpecId());
    if (!table.specs().containsKey(specId)) {
      throw CompactionErrors.unknownSpec(specId, table.specs().keySet());
    }
    deleteRatio = fraction(DELETE_RATIO, 1);
    compressionFactor = fraction(COMPRESSION_FACTOR, 1000);
  }

  <T> T get(Property<T> option) {
    return option.in(given);
  }

  boolean isGiven(Property<?> option) {
    return given.containsKey(option.key());
  }

  FileSizes sizes() {
    return sizes;
  }

  int specId() {
    return specId;
  }

  double deleteRatio() {
    return deleteRatio;
  }

  double compressionFactor() {
    return compressionFactor;
  }

  private double fraction(Property<String> option, int max) {
    Double value = Doubles.tryParse(get(option));
    if (value == null || !(value > 0 && value <= max)) {
      throw CompactionErrors.badFraction(option.key(), get(option), max);
    }
    return value;
  }
}
