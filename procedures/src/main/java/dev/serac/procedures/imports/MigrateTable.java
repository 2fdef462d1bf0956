package dev.serac.procedures.imports;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.SeracSessionCatalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;

public final class MigrateTable implements Procedure {
  private static final Parameter<Boolean> DROP_BACKUP = Parameter.flag("drop_backup");
  private static final Parameter<String> BACKUP_NAME = Parameter.text("backup_table_name");
  private static final Signature SIGNATURE =
      new Signature(
          "migrate",
          "Turns a plain table of the session catalog into an Iceberg table, in place.",
          List.of(
              Parameter.TABLE,
              Import.PROPERTIES,
              DROP_BACKUP,
              BACKUP_NAME,
              Import.PARALLELISM,
              Import.IGNORE_MISSING_FILES),
          "migrated_files_count BIGINT");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    String name = call.get(Parameter.TABLE);
    if (!(call.spark().sessionState().catalogManager().v2SessionCatalog()
        instanceof SeracSessionCatalog catalog)) {
      throw ImportErrors.needsSessionCatalog(name);
    }
    SourceTable source = SourceTable.named(call.spark(), name);
    if (source.table().bucketSpec().isDefined()) {
      throw ImportErrors.bucketed(source);
    }
    TableIdentifier original = source.table().identifier();
    TableIdentifier backup =
        new TableIdentifier(
            call.find(BACKUP_NAME).orElse(original.table() + "_BACKUP_"), original.database());
    if (catalog.tableExists(identifier(backup))) {
      throw ImportErrors.backupExists(backup);
    }
    Map<String, String> properties = new HashMap<>(call.find(Import.PROPERTIES).orElse(Map.of()));
    properties.put("migrated", "true");
    properties.put(TableCatalog.PROP_LOCATION, source.location());
    // Before the swap, while the name still leads to what Spark may have cached.
    call.spark().catalog().uncacheTable(original.quotedString());
    ImportedTable table =
        ImportedTable.stage(call, catalog.serac(), identifier(original), source, properties);
    swap(source, backup, table);
    if (call.find(DROP_BACKUP).orElse(false)) {
      source.catalog().dropTable(backup, true, false);
    }
    return List.of(ResultRow.of(table.fileCount()));
  }

  /** Puts the source back as it was, unless the new table may have taken its name. */
  private static void swap(SourceTable source, TableIdentifier backup, ImportedTable table) {
    SessionCatalog catalog = source.catalog();
    TableIdentifier original = source.table().identifier();
    try {
      // Renaming a managed table would move the files, and dropping its backup would delete them.
      catalog.alterTable(external(source.table()));
      catalog.renameTable(original, backup);
      table.staged().commitStagedChanges();
    } catch (Throwable failure) {
      table.staged().abortStagedChanges();
      if (!(failure instanceof SeracException e && e.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN)) {
        if (!catalog.tableExists(original)) {
          catalog.renameTable(backup, original);
        }
        catalog.alterTable(source.table());
      }
      throw failure;
    }
  }

  /** A copy by position, as the constructor has other parameters in each release of Spark. */
  private static CatalogTable external(CatalogTable table) {
    Object[] parts = new Object[table.productArity()];
    for (int i = 0; i < parts.length; i++) {
      Object part = table.productElement(i);
      parts[i] = part instanceof CatalogTableType ? CatalogTableType.EXTERNAL() : part;
    }
    try {
      return (CatalogTable) CatalogTable.class.getConstructors()[0].newInstance(parts);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot copy Spark's description of " + table.identifier(), e);
    }
  }

  private static Identifier identifier(TableIdentifier name) {
    return Identifier.of(new String[] {name.database().get()}, name.table());
  }
}
