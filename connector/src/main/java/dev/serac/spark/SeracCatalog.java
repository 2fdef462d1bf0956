package dev.serac.spark;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Catalogs;
import dev.serac.commit.drop.DropRecords;
import dev.serac.commit.drop.Purge;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.functions.Functions;
import dev.serac.spark.rowlevel.RoutingFunction;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.transaction.Transactions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableWritePrivilege;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The class to name in {@code spark.sql.catalog.<name>}. It hands each job to another class. */
public final class SeracCatalog
    implements CreatingCatalog, SupportsNamespaces, FunctionCatalog, ProcedureCatalog {
  private final CatalogPlugin registered;
  private @Nullable Catalog catalog;

  public SeracCatalog() {
    this.registered = this;
  }

  /** For a catalog that Spark knows only through a wrapper. */
  SeracCatalog(CatalogPlugin wrapper) {
    this.registered = wrapper;
  }

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    SparkVersion.requireFit();
    catalog =
        Catalogs.open(
            name,
            options.asCaseSensitiveMap(),
            SparkSession.active().sessionState().newHadoopConf());
  }

  /** The catalog behind this one. */
  public Catalog catalog() {
    return Objects.requireNonNull(catalog, "Spark has not initialized the catalog");
  }

  /** A table as it is now, at its main branch, whatever the session's settings say. */
  public OpenTable open(Identifier identifier) {
    return loader().open(identifier);
  }

  @Override
  public String name() {
    return catalog().name();
  }

  @Override
  public String[] defaultNamespace() {
    return catalog()
        .options()
        .text("default-namespace")
        .map(text -> text.split("\\."))
        .orElse(new String[0]);
  }

  @Override
  public Set<TableCatalogCapability> capabilities() {
    return Set.of(TableCatalogCapability.SUPPORT_COLUMN_DEFAULT_VALUE);
  }

  @Override
  public boolean useNullableQuerySchema() {
    return catalog().options().value("use-nullable-query-schema", ValueType.BOOLEAN).orElse(true);
  }

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    return namespaces().tables(namespace);
  }

  @Override
  public boolean tableExists(Identifier identifier) {
    return loader().exists(SparkNames.tableName(identifier));
  }

  @Override
  public Table loadTable(Identifier identifier) throws NoSuchTableException {
    return loader().load(identifier);
  }

  @Override
  public Table loadTable(Identifier identifier, Set<TableWritePrivilege> privileges)
      throws NoSuchTableException {
    Table table = loadTable(identifier);
    if (table instanceof SeracTable target) {
      catalog().checkWritable(target.open().table().name());
    }
    return table;
  }

  @Override
  public Table loadTable(Identifier identifier, String version) throws NoSuchTableException {
    return loader().loadVersion(identifier, version);
  }

  @Override
  public Table loadTable(Identifier identifier, long timestampMicros) throws NoSuchTableException {
    return loader().loadAsOf(identifier, timestampMicros);
  }

  @Override
  public Table createTable(Identifier identifier, NewTable info)
      throws TableAlreadyExistsException {
    return creator().create(identifier, info);
  }

  /** Creates an empty table with the layout of another, and its properties under these. */
  public void createTableLike(
      Identifier identifier, TableMetadata model, Map<String, String> properties)
      throws TableAlreadyExistsException {
    creator().createLike(identifier, model, properties);
  }

  @Override
  public StagedTable stageCreate(Identifier identifier, NewTable info) {
    return creator().stageCreate(identifier, info);
  }

  @Override
  public StagedTable stageReplace(Identifier identifier, NewTable info)
      throws NoSuchTableException {
    refuseInTransaction("REPLACE TABLE");
    return creator()
        .stageReplace(identifier, info)
        .orElseThrow(() -> new NoSuchTableException(identifier));
  }

  @Override
  public StagedTable stageCreateOrReplace(Identifier identifier, NewTable info) {
    if (tableExists(identifier)) {
      refuseInTransaction("REPLACE TABLE");
    }
    return creator().stageReplace(identifier, info).orElseGet(() -> stageCreate(identifier, info));
  }

  @Override
  public Table alterTable(Identifier identifier, TableChange... changes)
      throws NoSuchTableException {
    return new TableAlterer(catalog(), loader()).alter(identifier, List.of(changes));
  }

  @Override
  public void renameTable(Identifier from, Identifier to)
      throws NoSuchTableException, TableAlreadyExistsException {
    refuseInTransaction("RENAME");
    new TableAlterer(catalog(), loader()).rename(from, to);
  }

  @Override
  public boolean dropTable(Identifier identifier) {
    refuseInTransaction("DROP TABLE");
    return new DropRecords(catalog()).drop(SparkNames.tableName(identifier));
  }

  @Override
  public boolean purgeTable(Identifier identifier) {
    refuseInTransaction("DROP TABLE ... PURGE");
    return catalog()
        .findTable(SparkNames.tableName(identifier))
        .map(table -> Purge.drop(catalog(), table))
        .orElse(false);
  }

  @Override
  public String[][] listNamespaces() throws NoSuchNamespaceException {
    return namespaces().list(new String[0]);
  }

  @Override
  public String[][] listNamespaces(String[] namespace) throws NoSuchNamespaceException {
    return namespaces().list(namespace);
  }

  @Override
  public boolean namespaceExists(String[] namespace) {
    return catalog().namespaces().exists(List.of(namespace));
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(String[] namespace)
      throws NoSuchNamespaceException {
    return namespaces().properties(namespace);
  }

  @Override
  public void createNamespace(String[] namespace, Map<String, String> properties)
      throws NamespaceAlreadyExistsException {
    refuseInTransaction("CREATE NAMESPACE");
    namespaces().create(namespace, properties);
  }

  @Override
  public void alterNamespace(String[] namespace, NamespaceChange... changes)
      throws NoSuchNamespaceException {
    refuseInTransaction("ALTER NAMESPACE");
    namespaces().alter(namespace, changes);
  }

  @Override
  public boolean dropNamespace(String[] namespace, boolean cascade)
      throws NonEmptyNamespaceException {
    refuseInTransaction("DROP NAMESPACE");
    if (cascade) {
      namespaces().dropContents(List.of(namespace));
    }
    // A namespace that existed only through its tables is gone with them.
    return namespaces().drop(namespace) || cascade;
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) throws NoSuchNamespaceException {
    if (!Functions.livesIn(namespace) && !namespaceExists(namespace)) {
      throw new NoSuchNamespaceException(namespace);
    }
    return Functions.list(namespace);
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
    return Functions.load(identifier)
        .or(() -> RoutingFunction.load(identifier))
        .orElseThrow(() -> new NoSuchFunctionException(identifier));
  }

  @Override
  public UnboundProcedure loadProcedure(Identifier identifier) {
    return CatalogProcedures.load(this, identifier);
  }

  @Override
  public Identifier[] listProcedures(String[] namespace) {
    return CatalogProcedures.list(this, namespace);
  }

  /** Refuses, inside a transaction, what that could not undo. */
  public void refuseInTransaction(String what) {
    Transactions.refuse(registered, what);
  }

  private TableLoader loader() {
    return new TableLoader(catalog(), Transactions.of(registered));
  }

  private TableCreator creator() {
    return new TableCreator(catalog(), loader());
  }

  private CatalogNamespaces namespaces() {
    return new CatalogNamespaces(catalog());
  }
}
