package dev.serac.procedures.imports;

import dev.serac.format.properties.TableProperties;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.storage.Locations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.TableCatalog;

public final class SnapshotTable implements Procedure {
  private static final Parameter<String> LOCATION = Parameter.text("location");
  private static final Signature SIGNATURE =
      new Signature(
          "snapshot",
          "Makes a table over the files of a plain table, which it never changes or deletes.",
          List.of(
              AddFiles.SOURCE_TABLE,
              Parameter.TABLE,
              LOCATION,
              Import.PROPERTIES,
              Import.PARALLELISM,
              Import.IGNORE_MISSING_FILES),
          "imported_files_count BIGINT");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    SourceTable source = SourceTable.named(call.spark(), call.get(AddFiles.SOURCE_TABLE));
    Map<String, String> properties = new HashMap<>(call.find(Import.PROPERTIES).orElse(Map.of()));
    properties.put(TableProperties.GC_ENABLED.key(), "false");
    properties.put("snapshot", "true");
    Optional<String> location = call.find(LOCATION).map(String::strip);
    if (location.isPresent()) {
      if (Locations.overlap(location.get(), source.location())) {
        throw ImportErrors.overlap(location.get(), source.location());
      }
      properties.put(TableCatalog.PROP_LOCATION, location.get());
    }
    ImportedTable table =
        ImportedTable.stage(
            call, call.catalog(), call.identifier(Parameter.TABLE), source, properties);
    table.staged().commitStagedChanges();
    return List.of(ResultRow.of(table.fileCount()));
  }
}
