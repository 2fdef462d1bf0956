package dev.serac.procedures.imports;

import dev.serac.format.DataFile;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Locations;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class AddFiles implements Procedure {
  static final Parameter<String> SOURCE_TABLE = Parameter.text("source_table").required();

  private static final Parameter<Map<String, String>> PARTITION_FILTER =
      Parameter.textMap("partition_filter");
  private static final Parameter<Boolean> CHECK_DUPLICATES =
      Parameter.flag("check_duplicate_files");
  private static final Signature SIGNATURE =
      new Signature(
          "add_files",
          "Adds the files of a folder or of a plain table to a table, without copying them.",
          List.of(
              Parameter.TABLE,
              SOURCE_TABLE,
              PARTITION_FILTER,
              CHECK_DUPLICATES,
              Import.PARALLELISM),
          "added_files_count BIGINT, changed_partition_count BIGINT");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public boolean fitsInTransaction() {
    return true;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable table = call.openTable();
    String source = call.get(SOURCE_TABLE);
    Map<String, String> filter = call.find(PARTITION_FILTER).orElse(Map.of());
    Optional<Folder> folder = asFolder(SourceTable.parts(source));
    List<Folder> folders =
        folder.map(List::of).orElseGet(() -> SourceTable.named(call.spark(), source).folders());
    Import adoption = new Import(call, table);
    List<SourceFile> sources = adoption.list(folders, filter);
    if (sources.isEmpty() && (folder.isPresent() || !filter.isEmpty())) {
      throw ImportErrors.nothingFound(source, filter);
    }
    List<DataFile> added = adoption.commit(sources, call.find(CHECK_DUPLICATES).orElse(true));
    long partitions =
        added.stream().map(f -> List.of(f.specId(), f.partition())).distinct().count();
    return List.of(ResultRow.of((long) added.size(), partitions));
  }

  /** {@code `parquet`.`/some/path`} */
  private static Optional<Folder> asFolder(List<String> parts) {
    if (parts.size() != 2) {
      return Optional.empty();
    }
    String path = parts.get(1);
    boolean isRelative = !path.startsWith("/") && Locations.isLocal(path) && !path.contains(":");
    // Executors and later sessions have other working directories.
    String location = isRelative ? Locations.localPath(path).toString() : Locations.trim(path);
    return SourceTable.format(parts.get(0))
        .filter(format -> format.name().equalsIgnoreCase(parts.get(0)))
        .map(format -> new Folder(location, format, Map.of()));
  }
}
