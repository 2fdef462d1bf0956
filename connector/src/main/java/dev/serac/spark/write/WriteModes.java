package dev.serac.spark.write;

import dev.serac.commit.Staging;
import dev.serac.expression.Expression;
import dev.serac.format.Snapshot;
import dev.serac.format.properties.IsolationLevel;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Combines what Spark's call asks for with the options that limit an overwrite. Where the two
 * disagree it refuses, since either guess could take rows that the user meant to keep.
 */
final class WriteModes {
  static final String REPLACE_WHERE = "replaceWhere";
  static final String PARTITION_OVERWRITE_MODE = "partitionOverwriteMode";
  static final String OVERWRITE_MODE = "overwrite-mode";
  static final String ISOLATION_LEVEL = "isolation-level";
  static final String VALIDATE_FROM = "validate-from-snapshot-id";

  private static final ValueType<String> SCOPE = ValueType.oneOf("static", "dynamic");
  private static final String USE_OVERWRITE =
      "Use mode(\"overwrite\") with save() or insertInto(), or leave the option out.";

  private final OpenTable table;
  private final WriteOptions options;
  private final Optional<String> replaceWhere;
  private final Optional<String> scope;

  WriteModes(OpenTable table, WriteOptions options) {
    this.table = table;
    this.options = options;
    Settings settings = options.settings();
    replaceWhere = settings.option(REPLACE_WHERE);
    scope =
        settings
            .option(PARTITION_OVERWRITE_MODE, SCOPE)
            .or(() -> settings.option(OVERWRITE_MODE, SCOPE));
  }

  WriteMode append() {
    if (replaceWhere.isPresent() && table.snapshot().isPresent()) {
      throw WriteErrors.optionCannotApply(REPLACE_WHERE, "an append", USE_OVERWRITE);
    }
    return new WriteMode.Append();
  }

  WriteMode overwrite(Expression filter) {
    boolean dynamic = scope.equals(Optional.of("dynamic"));
    if (!dynamic && replaceWhere.isEmpty()) {
      return new WriteMode.Overwrite(table, options, filter, isolation());
    }
    String option = dynamic ? PARTITION_OVERWRITE_MODE : REPLACE_WHERE;
    if (replacesTable()) {
      throw WriteErrors.optionCannotApply(
          option, "a call that replaces the whole table", USE_OVERWRITE);
    }
    if (filter != Expression.TRUE) {
      throw WriteErrors.optionCannotApply(
          option, "an overwrite that has a condition of its own", "Leave out one of the two.");
    }
    return replacePartitions();
  }

  /**
   * An explicit {@code replaceWhere} counts for more than a session that overwrites dynamically.
   */
  WriteMode replacePartitions() {
    if (replaceWhere.isPresent()) {
      if (scope.equals(Optional.of("dynamic"))) {
        throw WriteErrors.optionCannotApply(
            REPLACE_WHERE,
            "a write with " + PARTITION_OVERWRITE_MODE + "=dynamic",
            "Leave out one of the two.");
      }
      return new WriteMode.Overwrite(table, options, parse(replaceWhere.get()), isolation());
    }
    if (scope.equals(Optional.of("static"))) {
      throw WriteErrors.optionCannotApply(
          PARTITION_OVERWRITE_MODE + "=static",
          "a dynamic overwrite",
          "To replace every row, set spark.sql.sources.partitionOverwriteMode to static, or use overwrite(lit(true)).");
    }
    return new WriteMode.ReplacePartitions(isolation());
  }

  /** A staged replacement has dropped the current snapshot, and with it all rows. */
  private boolean replacesTable() {
    return table.committer() instanceof Staging
        && table.snapshot().isEmpty()
        && !table.metadata().snapshots().isEmpty();
  }

  private Expression parse(String condition) {
    return SparkFilters.convert(
            table.schema(), Conditions.resolve(condition, SparkTypes.toSpark(table.schema())))
        .orElseThrow(() -> WriteErrors.unusableOverwriteFilter(table.name(), condition));
  }

  private WriteMode.@Nullable Isolation isolation() {
    Settings settings = options.settings();
    Optional<Snapshot> since =
        settings
            .option(VALIDATE_FROM, ValueType.LONG)
            .map(
                id ->
                    table
                        .metadata()
                        .snapshot(id)
                        .orElseThrow(() -> WriteErrors.unknownSnapshot(table.name(), id)));
    return settings
        .option(ISOLATION_LEVEL, ValueType.oneOf(IsolationLevel.values()))
        .map(level -> new WriteMode.Isolation(level, since.orElse(null)))
        .orElse(null);
  }
}
