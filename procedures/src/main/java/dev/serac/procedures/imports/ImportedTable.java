package dev.serac.procedures.imports;

import dev.serac.catalog.CatalogErrors;
import dev.serac.procedures.Call;
import dev.serac.spark.SeracCatalog;
import dev.serac.spark.SeracTable;
import dev.serac.spark.convert.SparkNames;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;

/** A new table over all the files of a plain one. Nobody sees it until it is published. */
record ImportedTable(StagedTable staged, long fileCount) {
  static ImportedTable stage(
      Call call,
      SeracCatalog catalog,
      Identifier name,
      SourceTable source,
      Map<String, String> properties) {
    if (catalog.tableExists(name)) {
      throw CatalogErrors.tableExists(SparkNames.tableName(name));
    }
    List<Folder> folders = source.folders();
    StagedTable staged = catalog.stageCreate(name, source.definition(properties));
    try {
      Import adoption = new Import(call, ((SeracTable) staged).open());
      return new ImportedTable(
          staged, adoption.commit(adoption.list(folders, Map.of()), false).size());
    } catch (Throwable failure) {
      staged.abortStagedChanges();
      throw failure;
    }
  }
}
