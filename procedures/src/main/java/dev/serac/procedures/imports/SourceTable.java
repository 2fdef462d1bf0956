package dev.serac.procedures.imports;

import dev.serac.format.FileFormat;
import dev.serac.spark.NewTable;
import dev.serac.spark.convert.SparkNames;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** A table of plain files in Spark's own catalog, made by Spark or by Hive. */
record SourceTable(SessionCatalog catalog, CatalogTable table) {
  /** Hive's and Spark's own bookkeeping, which means nothing to an Iceberg table. */
  private static final List<String> NOT_INHERITED =
      List.of("spark.sql.", "transient_lastDdlTime", "path", "serialization.format", "EXTERNAL");

  static SourceTable named(SparkSession spark, String name) {
    List<String> parts = parts(name);
    if (parts.size() == 3 && parts.get(0).equalsIgnoreCase("spark_catalog")) {
      parts = parts.subList(1, 3);
    }
    SessionCatalog catalog = spark.sessionState().catalog();
    String database =
        parts.size() == 1
            ? catalog.getCurrentDatabase()
            : String.join(".", parts.subList(0, parts.size() - 1));
    try {
      TableIdentifier identifier =
          new TableIdentifier(parts.get(parts.size() - 1), Option.apply(database));
      CatalogTable table = catalog.getTableMetadata(identifier);
      // In a Hive Metastore, Spark's own catalog sees the entries of Iceberg tables too.
      if (table.properties().get("table_type").exists("iceberg"::equalsIgnoreCase)) {
        throw ImportErrors.alreadyIceberg(name);
      }
      return new SourceTable(catalog, table);
    } catch (AnalysisException e) {
      throw ImportErrors.sourceNotFound(name, e);
    }
  }

  static List<String> parts(String name) {
    return CollectionConverters.asJava(CatalystSqlParser$.MODULE$.parseMultipartIdentifier(name));
  }

  /** The format whose name is in a provider's or a Hive SerDe's. */
  static Optional<FileFormat> format(String name) {
    return Stream.of(FileFormat.PARQUET, FileFormat.ORC, FileFormat.AVRO)
        .filter(format -> name.toUpperCase(Locale.ROOT).contains(format.name()))
        .findFirst();
  }

  String location() {
    return text(table.location());
  }

  /** The partitions that the catalog knows, wherever they lie; else the table's own folder. */
  List<Folder> folders() {
    if (table.tableType().equals(CatalogTableType.VIEW())) {
      throw ImportErrors.unsupportedFormat(this, "a view");
    }
    if (table.partitionColumnNames().isEmpty() || !table.tracksPartitionsInCatalog()) {
      return List.of(new Folder(location(), format(table.storage()), Map.of()));
    }
    return CollectionConverters.asJava(catalog.listPartitions(table.identifier(), Option.empty()))
        .stream()
        .map(
            partition ->
                new Folder(
                    text(partition.location()),
                    format(partition.storage()),
                    new LinkedHashMap<>(CollectionConverters.asJava(partition.spec()))))
        .toList();
  }

  /** An Iceberg table with the same columns, partitioning and properties, under these. */
  NewTable definition(Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(CollectionConverters.asJava(table.properties()));
    all.keySet().removeIf(key -> NOT_INHERITED.stream().anyMatch(key::startsWith));
    OptionConverters.toJava(table.comment()).ifPresent(c -> all.put(TableCatalog.PROP_COMMENT, c));
    all.putAll(properties);
    return NewTable.of(
        table.schema(),
        CollectionConverters.asJava(table.partitionColumnNames()).stream()
            .map(column -> Expressions.identity(SparkNames.sql(List.of(column))))
            .toArray(Transform[]::new),
        all);
  }

  @Override
  public String toString() {
    return table.identifier().unquotedString();
  }

  private FileFormat format(CatalogStorageFormat storage) {
    String name =
        OptionConverters.toJava(table.provider())
            .filter(provider -> !provider.equalsIgnoreCase("hive"))
            .or(() -> OptionConverters.toJava(storage.serde()))
            .orElse("unknown");
    return format(name).orElseThrow(() -> ImportErrors.unsupportedFormat(this, name));
  }

  private static String text(URI location) {
    return CatalogUtils.URIToString(location);
  }
}
