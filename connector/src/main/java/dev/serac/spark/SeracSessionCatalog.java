package dev.serac.spark;

import dev.serac.spark.functions.Functions;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * The class to name in {@code spark.sql.catalog.spark_catalog}: Iceberg tables beside Spark's own.
 * Databases, views and all other tables stay with Spark.
 */
public final class SeracSessionCatalog extends DelegatingCatalogExtension
    implements CreatingCatalog, ProcedureCatalog {
  private static final Set<String> PROVIDERS = Set.of("iceberg", "serac");

  private final SeracCatalog serac = new SeracCatalog(this);

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    serac.initialize(name, options);
  }

  /** The catalog of the Iceberg tables. */
  public SeracCatalog serac() {
    return serac;
  }

  /** Whether a name is an Iceberg table's. Spark's own tables have no parts after their names. */
  boolean isSerac(Identifier identifier) {
    return identifier.namespace().length > 1 || serac.tableExists(folded(identifier));
  }

  public static boolean isSeracProvider(@Nullable String provider) {
    return provider != null && PROVIDERS.contains(provider.toLowerCase(Locale.ROOT));
  }

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    return Stream.of(super.listTables(namespace), seracTables(namespace))
        .flatMap(Arrays::stream)
        .distinct()
        .toArray(Identifier[]::new);
  }

  @Override
  public boolean tableExists(Identifier identifier) {
    return serac.tableExists(folded(identifier))
        || (identifier.namespace().length == 1 && super.tableExists(identifier));
  }

  @Override
  public Table loadTable(Identifier identifier) throws NoSuchTableException {
    return isSerac(identifier) ? serac.loadTable(folded(identifier)) : super.loadTable(identifier);
  }

  @Override
  public Table loadTable(Identifier identifier, String version) throws NoSuchTableException {
    return isSerac(identifier)
        ? serac.loadTable(folded(identifier), version)
        : super.loadTable(identifier, version);
  }

  @Override
  public Table loadTable(Identifier identifier, long timestamp) throws NoSuchTableException {
    return isSerac(identifier)
        ? serac.loadTable(folded(identifier), timestamp)
        : super.loadTable(identifier, timestamp);
  }

  @Override
  public void invalidateTable(Identifier identifier) {
    if (!isSerac(identifier)) {
      super.invalidateTable(identifier);
    }
  }

  @Override
  @SuppressWarnings("deprecation")
  public Table createTable(
      Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    return CreatingCatalog.super.createTable(name, columns, partitions, properties);
  }

  @Override
  public Table createTable(Identifier identifier, NewTable info)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    requireFree(identifier);
    return isSeracProvider(info.properties().get(PROP_PROVIDER))
        ? serac.createTable(folded(identifier), info)
        : super.createTable(identifier, info.columns(), info.partitions(), info.properties());
  }

  /** Spark's catalog cannot stage. Given null, Spark writes to the table that now exists. */
  @Override
  public @Nullable StagedTable stageCreate(Identifier identifier, NewTable info)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    if (!isSeracProvider(info.properties().get(PROP_PROVIDER))) {
      createTable(identifier, info);
      return null;
    }
    requireFree(identifier);
    return serac.stageCreate(folded(identifier), info);
  }

  @Override
  public @Nullable StagedTable stageReplace(Identifier identifier, NewTable info)
      throws NoSuchTableException, NoSuchNamespaceException {
    if (!tableExists(identifier)) {
      throw new NoSuchTableException(identifier);
    }
    return stageCreateOrReplace(identifier, info);
  }

  @Override
  public @Nullable StagedTable stageCreateOrReplace(Identifier identifier, NewTable info)
      throws NoSuchNamespaceException {
    boolean wantsSerac = isSeracProvider(info.properties().get(PROP_PROVIDER));
    if (tableExists(identifier) && isSerac(identifier) != wantsSerac) {
      throw SparkErrors.replaceByOtherKind(identifier);
    }
    if (wantsSerac) {
      requireNamespace(identifier);
      return serac.stageCreateOrReplace(folded(identifier), info);
    }
    super.dropTable(identifier);
    try {
      return stageCreate(identifier, info);
    } catch (TableAlreadyExistsException e) {
      throw SparkErrors.replaceByOtherKind(identifier);
    }
  }

  @Override
  public Table alterTable(Identifier identifier, TableChange... changes)
      throws NoSuchTableException {
    return isSerac(identifier)
        ? serac.alterTable(folded(identifier), changes)
        : super.alterTable(identifier, changes);
  }

  @Override
  public void renameTable(Identifier from, Identifier to)
      throws NoSuchTableException, TableAlreadyExistsException {
    if (tableExists(to)) {
      throw new TableAlreadyExistsException(to);
    }
    if (isSerac(from)) {
      serac.renameTable(folded(from), folded(to));
    } else {
      super.renameTable(from, to);
    }
  }

  @Override
  public boolean dropTable(Identifier identifier) {
    return isSerac(identifier) ? serac.dropTable(folded(identifier)) : super.dropTable(identifier);
  }

  @Override
  public boolean purgeTable(Identifier identifier) {
    return isSerac(identifier)
        ? serac.purgeTable(folded(identifier))
        : super.purgeTable(identifier);
  }

  @Override
  public boolean dropNamespace(String[] namespace, boolean cascade)
      throws NoSuchNamespaceException, NonEmptyNamespaceException {
    Identifier[] tables = seracTables(namespace);
    if (tables.length > 0 && !cascade) {
      throw new NonEmptyNamespaceException(namespace);
    }
    Arrays.stream(tables).forEach(serac::dropTable);
    boolean dropped = super.dropNamespace(namespace, cascade);
    // In a metastore that both share, it is the same database, and gone already.
    if (tables.length > 0 && serac.namespaceExists(folded(namespace))) {
      serac.dropNamespace(folded(namespace), cascade);
    }
    return dropped;
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
    return Functions.load(identifier).isPresent()
        ? serac.loadFunction(identifier)
        : super.loadFunction(identifier);
  }

  @Override
  public UnboundProcedure loadProcedure(Identifier identifier) {
    return serac.loadProcedure(identifier);
  }

  @Override
  public Identifier[] listProcedures(String[] namespace) {
    return serac.listProcedures(namespace);
  }

  /** Spark's catalog keeps the names of databases and tables in lower case, and so do we here. */
  static Identifier folded(Identifier identifier) {
    String[] namespace = folded(identifier.namespace());
    // What follows a table's name may be a branch's, whose case counts.
    return Identifier.of(
        namespace, namespace.length > 1 ? identifier.name() : fold(identifier.name()));
  }

  private static String[] folded(String[] namespace) {
    return Arrays.stream(namespace).map(SeracSessionCatalog::fold).toArray(String[]::new);
  }

  private static String fold(String name) {
    return SQLConf.get().caseSensitiveAnalysis() ? name : name.toLowerCase(Locale.ROOT);
  }

  private Identifier[] seracTables(String[] namespace) throws NoSuchNamespaceException {
    return serac.namespaceExists(folded(namespace))
        ? serac.listTables(folded(namespace))
        : new Identifier[0];
  }

  private void requireFree(Identifier identifier)
      throws NoSuchNamespaceException, TableAlreadyExistsException {
    requireNamespace(identifier);
    if (tableExists(identifier)) {
      throw new TableAlreadyExistsException(identifier);
    }
  }

  private void requireNamespace(Identifier identifier) throws NoSuchNamespaceException {
    if (!namespaceExists(identifier.namespace())) {
      throw new NoSuchNamespaceException(identifier.namespace());
    }
  }
}
