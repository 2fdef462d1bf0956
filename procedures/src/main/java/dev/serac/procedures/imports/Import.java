package dev.serac.procedures.imports;

import com.google.common.collect.Lists;
import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.MetadataChange;
import dev.serac.commit.Sequence;
import dev.serac.commit.evolve.PropertyChange;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.DataFile;
import dev.serac.format.NameMapping;
import dev.serac.format.Operation;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Updates;
import dev.serac.format.json.NameMappingJson;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.properties.MetricsModes;
import dev.serac.format.properties.TableProperties;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.imports.Inspector.Inspected;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.write.SnapshotTarget;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;

/** Adopts files into a table in one commit, after checking that it will read them rightly. */
final class Import {
  static final Parameter<Integer> PARALLELISM = Parameter.integer("parallelism");
  static final Parameter<Boolean> IGNORE_MISSING_FILES = Parameter.flag("ignore_missing_files");
  static final Parameter<Map<String, String>> PROPERTIES = Parameter.textMap("properties");

  private static final int MAX_ITEMS_PER_TASK = 1000;

  private final Call call;
  private final OpenTable table;
  private final Placement placement;

  Import(Call call, OpenTable table) {
    this.call = call;
    this.table = table;
    this.placement = new Placement(table);
  }

  /** The files of these folders whose partitions pass the filter. */
  List<SourceFile> list(List<Folder> folders, Map<String, String> filter) {
    Storage storage = table.storage();
    List<Folder> chosen =
        folders.stream()
            .filter(f -> f.partition().isEmpty() || placement.matches(f.partition(), filter))
            .toList();
    return onExecutors("listing " + chosen.size() + " folders", chosen, f -> f.list(storage))
        .stream()
        .filter(file -> placement.matches(file.partition(), filter))
        .toList();
  }

  /** Returns the files that were added. */
  List<DataFile> commit(List<SourceFile> sources, boolean refuseDuplicates) {
    TableMetadata metadata = table.metadata();
    Schema schema = metadata.schema();
    NameMapping known =
        NameMappingJson.in(metadata.properties()).orElse(NameMapping.EMPTY).updatedFor(schema);
    Inspector inspector =
        new Inspector(
            table.storage(),
            schema,
            MetricsModes.of(metadata),
            known,
            call.find(IGNORE_MISSING_FILES).orElse(false));
    List<Inspected> inspected =
        onExecutors(
            "reading the footers of " + sources.size() + " files",
            sources.stream().map(placement::place).toList(),
            file -> inspector.inspect(file).stream().toList());

    ColumnFit fit = new ColumnFit(metadata, known);
    Map<Object, Inspected> oneOfEachLayout = new LinkedHashMap<>();
    for (Inspected each : inspected) {
      fit.checkNulls(each.file());
      if (each.file().recordCount() > 0) {
        oneOfEachLayout.putIfAbsent(List.of(each.file().specId(), each.columns()), each);
      }
    }
    oneOfEachLayout.values().forEach(fit::checkColumns);
    MetadataChange setMapping =
        new PropertyChange(
            Map.of(TableProperties.NAME_MAPPING.key(), NameMappingJson.toJson(fit.mapping())),
            Set.of());
    tryReading(oneOfEachLayout.values().stream().map(Inspected::file).toList(), setMapping);

    List<DataFile> files = inspected.stream().map(Inspected::file).toList();
    SnapshotChange append =
        new SnapshotTarget(table, Map.of())
            .newChange()
            .operation(Operation.APPEND)
            .adopt(files)
            .build();
    Change checked =
        (base, workspace) -> {
          if (refuseDuplicates) {
            refuseDuplicates(base, files);
          }
          return append.proposeOn(base, workspace);
        };
    call.commit(table, new Sequence(List.of(mappingFor(metadata, setMapping), checked)));
    return files;
  }

  /** The files were checked against one schema and mapping, so neither may change meanwhile. */
  private MetadataChange mappingFor(TableMetadata checked, MetadataChange setMapping) {
    return base -> {
      String key = TableProperties.NAME_MAPPING.key();
      boolean sameMapping =
          Objects.equals(base.properties().get(key), checked.properties().get(key))
              || setMapping.updatesTo(base).isEmpty();
      if (!sameMapping || !base.schema().equals(checked.schema())) {
        throw ImportErrors.changedMeanwhile(table);
      }
      return setMapping.updatesTo(base);
    };
  }

  /** The readers know best which stored types they can turn into the table's. */
  private void tryReading(List<DataFile> files, MetadataChange setMapping) {
    TableMetadata base = table.metadata();
    TableMetadata mapped =
        Updates.apply(base, setMapping.updatesTo(base), System.currentTimeMillis());
    TaskReaders readers =
        TaskReaders.of(
            table.with(new Table(table.table().name(), null, mapped, table.storage())),
            Schema.of(
                base.schema().columns().stream()
                    .filter(c -> SparkTypes.isUsable(c.type()))
                    .toList()));
    onExecutors(
        "reading a row of each layout",
        files,
        file -> {
          ManifestEntry entry = new ManifestEntry(ManifestEntry.Status.ADDED, 0, 0, 0, file, "");
          try (PartitionReader<InternalRow> rows =
              readers.rows(new FileTask(entry, List.of(), true))) {
            return List.of(rows.next());
          }
        });
  }

  private void refuseDuplicates(Table base, List<DataFile> files) {
    Set<String> adding =
        files.stream()
            .map(file -> Locations.normalise(file.location()))
            .collect(Collectors.toSet());
    List<String> present =
        TableScan.of(base).plan().tasks().stream()
            .map(task -> task.file().location())
            .filter(location -> adding.contains(Locations.normalise(location)))
            .toList();
    if (!present.isEmpty()) {
      throw ImportErrors.duplicates(table, present.size(), present.get(0));
    }
  }

  private <T extends Serializable, R extends Serializable> List<R> onExecutors(
      String description, List<T> items, Function<T, List<R>> work) {
    if (items.isEmpty()) {
      return List.of();
    }
    int tasks = call.findPositive(PARALLELISM).orElse(call.sparkContext().defaultParallelism());
    int perTask = Math.min(MAX_ITEMS_PER_TASK, (items.size() - 1) / tasks + 1);
    List<Serialized<ArrayList<T>>> batches =
        Lists.partition(items, perTask).stream()
            .map(batch -> new Serialized<>(new ArrayList<>(batch)))
            .toList();
    return call
        .step(
            description,
            () ->
                call.sparkContext()
                    .parallelize(batches, batches.size())
                    .map(
                        batch -> {
                          ArrayList<R> results = new ArrayList<>();
                          for (T item : batch.value()) {
                            results.addAll(work.call(item));
                          }
                          return new Serialized<>(results);
                        })
                    .collect())
        .stream()
        .flatMap(results -> results.value().stream())
        .toList();
  }
}
