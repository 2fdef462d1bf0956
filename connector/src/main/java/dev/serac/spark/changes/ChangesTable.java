package dev.serac.spark.changes;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.spark.compat.Pushdown;
import dev.serac.spark.compat.TableWithColumns;
import dev.serac.spark.convert.SparkColumns;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import dev.serac.spark.version.VersionOptions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** A table's columns, and three more that say which commit inserted or deleted the row. */
public final class ChangesTable implements TableWithColumns, SupportsRead, SupportsMetadataColumns {
  public static final String NAME = "changes";

  static final Schema CHANGE_COLUMNS =
      Schema.of(
          ReservedFields.CHANGE_TYPE.withDoc("INSERT or DELETE"),
          ReservedFields.CHANGE_ORDINAL.withDoc("The commit's place in this feed, from 0"),
          ReservedFields.COMMIT_SNAPSHOT_ID.withDoc("The commit's snapshot"));

  private final OpenTable table;
  private final List<MetadataColumn> metadataColumns;

  public ChangesTable(OpenTable table, MetadataColumn[] metadataColumns) {
    for (Field column : CHANGE_COLUMNS.columns()) {
      if (table.schema().field(List.of(column.name())).isPresent()) {
        throw FeedErrors.nameTaken(table, column.name());
      }
    }
    this.table = atHead(table);
    this.metadataColumns = List.of(metadataColumns);
  }

  @Override
  public String name() {
    return table.name() + "." + NAME;
  }

  /** With a version, Spark loads the table again before it runs a plan that it has kept. */
  @Override
  public @Nullable String version() {
    return table.table().metadataLocation();
  }

  @Override
  public Column[] columns() {
    return SparkColumns.toSpark(table.schema().plus(CHANGE_COLUMNS.columns()));
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return metadataColumns.toArray(MetadataColumn[]::new);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ, TableCapability.MICRO_BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return Pushdown.into(
        new ChangesScanBuilder(atHead(new VersionOptions(options).chosen(table, false)), options));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ChangesTable that
        && name().equals(that.name())
        && Objects.equals(version(), that.version())
        && table.version().equals(that.table.version());
  }

  @Override
  public int hashCode() {
    return Objects.hash(name(), version());
  }

  @Override
  public String toString() {
    return name();
  }

  private static OpenTable atHead(OpenTable table) {
    if (!(table.version() instanceof Version.Branch)) {
      throw FeedErrors.timeTravel(table);
    }
    return table;
  }
}
