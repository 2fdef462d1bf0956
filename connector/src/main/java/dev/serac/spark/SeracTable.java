package dev.serac.spark;

import com.google.common.base.Equivalence;
import com.google.common.collect.Sets;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.compat.Pushdown;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.compat.TableWithColumns;
import dev.serac.spark.convert.SparkColumns;
import dev.serac.spark.convert.SparkTransforms;
import dev.serac.spark.partitions.ManagedPartitions;
import dev.serac.spark.read.SeracScanBuilder;
import dev.serac.spark.rowlevel.Foresight;
import dev.serac.spark.rowlevel.InsertOnlyMerge;
import dev.serac.spark.rowlevel.RowChanges;
import dev.serac.spark.rowlevel.WholeFileDelete;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.StatementReads;
import dev.serac.spark.session.Version;
import dev.serac.spark.transaction.Transaction;
import dev.serac.spark.version.VersionOptions;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsDeleteV2;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsRowLevelOperations;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.RowLevelOperationBuilder;
import org.apache.spark.sql.connector.write.RowLevelOperationInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, as Spark's plans hold it. It never changes: before a plan runs, Spark
 * loads its tables again and swaps them in. On Spark 4.0, {@link Reloads} stands in for that.
 */
public class SeracTable
    implements TableWithColumns,
        SupportsMetadataColumns,
        SupportsRead,
        SupportsWrite,
        SupportsDeleteV2,
        SupportsRowLevelOperations,
        ManagedPartitions {
  private final OpenTable table;
  private final boolean versionWasChosen;
  private final CatalogOptions catalog;
  private final String id;

  SeracTable(OpenTable table, boolean versionWasChosen, CatalogOptions catalog) {
    this.table = table;
    this.versionWasChosen = versionWasChosen;
    this.catalog = catalog;
    String uuid =
        Objects.requireNonNullElse(table.metadata().tableUuid(), table.metadata().location());
    // With the same id, Spark would answer from its cache, or fill it for other sessions.
    boolean apart =
        (!versionWasChosen || Transaction.owns(table.committer()))
            && SparkCaches.couldMistake(table);
    this.id = apart ? uuid + "#" + System.identityHashCode(catalog) : uuid;
  }

  /** A table by its bare name, whose version an option may still choose. */
  static SeracTable current(OpenTable table, CatalogOptions catalog) {
    return new SeracTable(table, false, catalog);
  }

  /** A table whose version the statement gave, with AS OF or in the name. */
  static SeracTable chosen(OpenTable table, CatalogOptions catalog) {
    return new SeracTable(table, true, catalog);
  }

  @Override
  public OpenTable open() {
    return table;
  }

  /** The table at the version that a read with these options sees. */
  public OpenTable toRead(Map<String, String> options) {
    return new VersionOptions(options).toRead(table, versionWasChosen);
  }

  /** The table at the branch that a write with these options changes. A tag is refused. */
  @Override
  public OpenTable toWrite(Map<String, String> options) {
    return new VersionOptions(options).toWrite(table, versionWasChosen);
  }

  @Override
  public String name() {
    return table.name();
  }

  @Override
  public String id() {
    return id;
  }

  /** Spark reloads only the tables that have a version. */
  @Override
  public @Nullable String version() {
    return Objects.requireNonNullElse(table.table().metadataLocation(), "uncommitted");
  }

  @Override
  public Column[] columns() {
    return SparkColumns.toSpark(table.schema());
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return MetadataColumns.of(table.metadata());
  }

  @Override
  public Transform[] partitioning() {
    return SparkTransforms.toSpark(table.metadata().spec(), table.schema());
  }

  @Override
  public Map<String, String> properties() {
    return SparkProperties.of(table, catalog);
  }

  @Override
  public Set<TableCapability> capabilities() {
    Set<TableCapability> capabilities =
        EnumSet.of(
            TableCapability.BATCH_READ,
            TableCapability.MICRO_BATCH_READ,
            TableCapability.BATCH_WRITE,
            TableCapability.STREAMING_WRITE,
            TableCapability.TRUNCATE,
            TableCapability.OVERWRITE_BY_FILTER,
            TableCapability.OVERWRITE_DYNAMIC);
    if (SparkVersion.SINCE_4_1) {
      capabilities.add(schemaEvolutionSince41());
    }
    if (TableProperties.ACCEPT_ANY_SCHEMA.in(table.metadata().properties())) {
      capabilities.add(TableCapability.ACCEPT_ANY_SCHEMA);
    }
    return capabilities;
  }

  private static TableCapability schemaEvolutionSince41() {
    return TableCapability.AUTOMATIC_SCHEMA_EVOLUTION;
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    OpenTable read = new VersionOptions(options).toRead(Reloads.latest(table), versionWasChosen);
    SeracScanBuilder builder = new SeracScanBuilder(read, options);
    StatementReads.current().add(read, builder::filter);
    return Pushdown.into(builder);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return InsertOnlyMerge.guard(toWrite(info.options()), info);
  }

  @Override
  public RowLevelOperationBuilder newRowLevelOperationBuilder(RowLevelOperationInfo info) {
    return () -> new RowChanges(toWrite(info.options()), info.command(), Foresight.NONE);
  }

  @Override
  public boolean canDeleteWhere(Predicate[] predicates) {
    return wholeFileDelete(predicates).filter(WholeFileDelete::isPossible).isPresent();
  }

  @Override
  public void deleteWhere(Predicate[] predicates) {
    wholeFileDelete(predicates).orElseThrow().commit();
  }

  /** Spark does not reload a table that it deletes from, not even when the DELETE is run again. */
  private Optional<WholeFileDelete> wholeFileDelete(Predicate[] predicates) {
    return WholeFileDelete.of(toWrite(Map.of()).refreshed(), predicates);
  }

  /** This table as if it did not accept any schema. */
  public SeracTable withStrictSchema() {
    return new SeracTable(table, versionWasChosen, catalog) {
      @Override
      public Set<TableCapability> capabilities() {
        return Sets.difference(super.capabilities(), Set.of(TableCapability.ACCEPT_ANY_SCHEMA));
      }
    };
  }

  /** Equal tables have equal rows, which Spark's caches and reuse of exchanges rely on. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SeracTable that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return state().hashCode();
  }

  @Override
  public String toString() {
    return name();
  }

  private List<Object> state() {
    if (table.version() instanceof Version.Pinned version) {
      return List.of(name(), id, version.pinned().snapshotId(), table.schema().schemaId());
    }
    if (Reloads.applyTo(table)) {
      return List.of(name(), id, table.version(), table.schema().schemaId(), capabilities());
    }
    Object metadata =
        Objects.requireNonNullElse(
            table.table().metadataLocation(), Equivalence.identity().wrap(table.metadata()));
    return List.of(name(), id, table.version(), metadata, capabilities());
  }
}
