package dev.serac.procedures.tables;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.commit.drop.DropRecords;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Snapshot;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.session.Shipped;
import dev.serac.storage.Storage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class UndropTable implements Procedure {
  private static final Signature SIGNATURE =
      new Signature(
          "undrop_table",
          "Brings back the table that was last dropped under a name without PURGE.",
          List.of(Parameter.TABLE),
          RegisterTable.RESULT);

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    Catalog catalog = call.catalog().catalog();
    TableName name = SparkNames.tableName(call.identifier(Parameter.TABLE));
    if (catalog.options().warehouse().isEmpty()) {
      throw call.invalid(
          "drops are recorded under the warehouse, and this catalog has none. Use register_table.");
    }
    if (catalog.tableExists(name)) {
      throw CatalogErrors.tableExists(name);
    }
    DropRecords records = new DropRecords(catalog);
    DropRecords.Dropped dropped =
        records
            .latest(name)
            .orElseThrow(
                () ->
                    call.invalid(
                        "there is no record that Serac dropped %s without PURGE. If its files are left, use register_table."
                            .formatted(name)));
    Table table = catalog.restoreTable(name).orElseGet(() -> register(call, name, dropped));
    records.forget(dropped);
    return RegisterTable.describe(table);
  }

  private static Table register(Call call, TableName name, DropRecords.Dropped dropped) {
    Optional<String> problem = problemOf(call, name, dropped.metadataLocation());
    if (problem.isPresent()) {
      throw new SeracException(
          ErrorCode.FILE_NOT_FOUND,
          ("Cannot bring back %s, as it has lost files: %s To get what is left, call"
                  + " register_table with %s.")
              .formatted(name, problem.get(), dropped.metadataLocation()));
    }
    return call.catalog().catalog().registerTable(name, dropped.metadataLocation());
  }

  /** Looks for every file of every branch and tag. */
  private static Optional<String> problemOf(Call call, TableName name, String location) {
    Storage storage = call.catalog().catalog().storage();
    Map<String, Serialized<ManifestFile>> manifests = new LinkedHashMap<>();
    ManifestStore store;
    try {
      Table table =
          new Table(
              name, location, TableMetadataJson.read(location, storage.readAll(location)), storage);
      store = new ManifestStore(table);
      table.metadata().refs().keySet().stream()
          .flatMap(ref -> table.metadata().head(ref).stream())
          .flatMap(head -> manifestsOf(head, storage, store).stream())
          .forEach(manifest -> manifests.put(manifest.location(), new Serialized<>(manifest)));
    } catch (SeracException e) {
      return Optional.of(lost(e));
    }
    Shipped<ManifestStore> shipped = new Shipped<>(store);
    return call
        .step(
            "checking the files of " + name,
            () ->
                call.sparkContext()
                    .parallelize(List.copyOf(manifests.values()))
                    .flatMap(m -> check(storage, shipped.value(), m.value()).stream().iterator())
                    .collect())
        .stream()
        .findFirst();
  }

  private static List<ManifestFile> manifestsOf(
      Snapshot head, Storage storage, ManifestStore store) {
    if (head.manifestList() != null) {
      // Asked for by itself, since its content may come from a cache.
      storage.length(head.manifestList());
    }
    return store.manifests(head);
  }

  private static Optional<String> check(Storage storage, ManifestStore store, ManifestFile file) {
    try {

      storage.length(file.location());
      store.entries(file, MetricsProjection.none()).stream()
          .filter(ManifestEntry::isLive)
          .map(entry -> entry.file().location())
          .distinct()
          .forEach(storage::length);
      return Optional.empty();
    } catch (SeracException e) {
      return Optional.of(lost(e));
    }
  }

  private static String lost(SeracException failure) {
    if (failure.code() != ErrorCode.FILE_NOT_FOUND && failure.code() != ErrorCode.FILE_DAMAGED) {
      throw failure;
    }
    return String.valueOf(failure.getMessage());
  }
}
