package dev.serac.spark;

import com.google.common.base.CharMatcher;
import dev.serac.commit.Fence;
import dev.serac.commit.JobVersion;
import dev.serac.commit.evolve.PartitionTerm;
import dev.serac.commit.evolve.SortKey;
import dev.serac.commit.evolve.TableDefinition;
import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.convert.SparkColumns;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.convert.SparkTransforms;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.syntax.Parameters;
import dev.serac.spark.syntax.Terms;
import dev.serac.spark.syntax.Tokens;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/**
 * Reads what Spark passes for CREATE and REPLACE. It accepts all that SHOW CREATE TABLE prints, so
 * a sort order and identifier fields may come as properties.
 */
final class CreateClauses {
  private CreateClauses() {}

  /**
   * @param properties the properties to store
   * @param mayBeQuery whether the columns may be those of an AS SELECT
   */
  static TableDefinition definition(
      NewTable info, Map<String, String> properties, boolean mayBeQuery) {
    return new TableDefinition(
        new Type.Struct(Arrays.stream(info.columns()).map(c -> field(c, mayBeQuery)).toList()),
        given(info.properties(), SparkProperties.IDENTIFIER_FIELDS)
            .map(CreateClauses::columnList)
            .orElse(List.of()),
        Arrays.stream(info.partitions())
            .map(transform -> new PartitionTerm(SparkTransforms.term(transform), null))
            .toList(),
        given(info.properties(), SparkProperties.SORT_ORDER)
            .<List<SortKey>>map(Terms::sortKeys)
            .orElse(List.of()),
        properties,
        SparkNames.nameCase());
  }

  /** Those of the statement's properties that the table keeps. */
  static Map<String, String> storedProperties(Map<String, String> given) {
    SparkProperties.refuseCollation(given);
    Map<String, String> stored = new LinkedHashMap<>(given);
    if (given.containsKey(SparkProperties.CURRENT_SNAPSHOT_ID)) {
      removeHistory(stored);
    }
    stored.keySet().removeAll(SparkProperties.DERIVED);
    String provider = given.getOrDefault(TableCatalog.PROP_PROVIDER, "iceberg");
    switch (provider.toLowerCase(Locale.ROOT)) {
      case "iceberg", "serac" -> {}
      case "parquet", "orc", "avro" ->
          stored.putIfAbsent(TableProperties.FILE_FORMAT.key(), provider.toLowerCase(Locale.ROOT));
      default -> throw SparkErrors.unknownProvider(provider);
    }
    return stored;
  }

  /** Removes from another table's properties those about its own files and commits. */
  static void removeHistory(Map<String, String> properties) {
    properties.remove(TableProperties.NAME_MAPPING.key());
    properties.keySet().removeIf(key -> key.startsWith(JobVersion.PROPERTY_PREFIX));
    properties.keySet().removeIf(key -> key.startsWith(Fence.PROPERTY_PREFIX));
  }

  static Optional<String> location(Identifier identifier, Map<String, String> given) {
    if (identifier.namespace().length == 0 && TablePaths.isPath(identifier.name())) {
      // save("a/t") passes the path on as typed, while the name has it in full.
      return given(given, TableCatalog.PROP_LOCATION).filter(location -> location.contains(":"));
    }
    // save("db.t") passes the table's name on as if it were a path.
    return given(given, TableCatalog.PROP_LOCATION)
        .filter(
            location ->
                location.contains("/")
                    || !("." + location.replace("`", "")).endsWith("." + identifier.name()));
  }

  private static Field field(Column column, boolean mayBeQuery) {
    Type type = SparkTypes.toType(column.name(), column.dataType());
    ColumnDefaultValue clause = column.defaultValue();
    boolean inherited = mayBeQuery && clause != null && SparkColumns.mayBeInherited(clause);
    Object writeDefault = inherited ? null : SparkColumns.defaultValue(column.name(), type, clause);
    return new Field(
        0, column.name(), !column.nullable(), type, column.comment(), null, writeDefault);
  }

  private static List<List<String>> columnList(String text) {
    Tokens tokens = new Tokens(CharMatcher.anyOf("[]").trimFrom(text), Parameters.NONE);
    List<List<String>> columns = tokens.list(tokens::name);
    tokens.expectEnd();
    return columns;
  }

  private static Optional<String> given(Map<String, String> properties, String key) {
    return Optional.ofNullable(properties.get(key)).map(String::strip).filter(s -> !s.isEmpty());
  }
}
