package dev.serac.procedures.erase;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.procedures.Call;
import dev.serac.procedures.compaction.FileJobs;
import dev.serac.procedures.compaction.Masker;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.read.file.Projections;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.Replacements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the data and delete files that take the place of a snapshot's traced ones. Snapshots that
 * show the same rows of a file share its copy, and so do the attempts at one commit.
 */
final class Cleaner {
  /** How a snapshot's files change: every traced one goes, and so do {@code superseded} vectors. */
  record Swap(Traces traces, Set<DataFile.Key> superseded, List<ManifestEntry> added) {
    boolean keeps(DataFile file) {
      return !traces.areIn(file) && !superseded.contains(file.key());
    }
  }

  /** All that a repair's output depends on. {@code how} differs by the kind of repair. */
  private record Inputs(EntryKey data, Set<EntryKey> deletes, List<?> how) {
    static Inputs of(FileTask task, List<?> how) {
      Set<EntryKey> deletes = task.deletes().stream().map(EntryKey::of).collect(Collectors.toSet());
      return new Inputs(EntryKey.of(task.data()), deletes, how);
    }
  }

  private final Call call;
  private final Set<String> written;
  private final Map<Inputs, List<DataFile>> outputs = new HashMap<>();

  /** The locations of new files are added to {@code written}. */
  Cleaner(Call call, Set<String> written) {
    this.call = call;
    this.written = written;
  }

  Swap clean(OpenTable table, Snapshot snapshot, Condition condition, Traces traces) {
    List<FileTask> tasks =
        TableScan.of(table.table())
            .at(snapshot)
            .planOnly(task -> traces.areIn(task.file()) || !task.deletes().isEmpty())
            .tasks();
    WriteOptions options = new WriteOptions(table, Map.of());
    Schema schema = schemaOfCopies(table.metadata(), snapshot, tasks);
    Probe probe = Probe.of(table, condition);
    Replacements replacements = new Replacements(table, options, schema, Set.of());
    TaskReaders positions = TaskReaders.of(table, Schema.of(ReservedFields.POSITION));
    Masker masker = Masker.of(table, Long.MAX_VALUE);

    // A list, since a table may list one file twice.
    List<Map.Entry<Inputs, Repair>> repairs = new ArrayList<>();
    for (FileTask task : tasks) {
      List<ManifestEntry> going =
          task.deletes().stream().filter(delete -> traces.areIn(delete.file())).toList();
      if (traces.areIn(task.file())) {
        repairs.add(
            Map.entry(
                Inputs.of(
                    task,
                    List.of(condition, schema, Optional.ofNullable(task.file().firstRowId()))),
                new Repair.Copy(task, probe, replacements)));
      } else if (!going.isEmpty()) {
        List<?> how =
            List.of(table.metadata().formatVersion(), going.stream().map(EntryKey::of).toList());
        repairs.add(
            Map.entry(Inputs.of(task, how), new Repair.Mask(task, going, positions, masker)));
      }
    }
    run(table, repairs);

    Set<DataFile.Key> superseded = new HashSet<>();
    List<ManifestEntry> added = new ArrayList<>();
    for (Map.Entry<Inputs, Repair> repair : repairs) {
      FileTask task = repair.getValue().task();
      for (DataFile file : outputs.getOrDefault(repair.getKey(), List.of())) {
        added.add(inPlaceOf(task.data(), file));
        task.deletes().stream()
            .map(ManifestEntry::file)
            .filter(DataFile::isDeletionVector)
            .forEach(vector -> superseded.add(vector.key()));
      }
    }
    // A copy of a file that is listed twice is listed twice, but a file has one vector at most.
    Stream<ManifestEntry> masks = added.stream().filter(entry -> !entry.file().isData()).distinct();
    return new Swap(
        traces,
        superseded,
        Stream.concat(added.stream().filter(entry -> entry.file().isData()), masks).toList());
  }

  private void run(OpenTable table, List<Map.Entry<Inputs, Repair>> repairs) {
    Map<Inputs, Repair> missing = new LinkedHashMap<>();
    repairs.stream()
        .filter(repair -> !outputs.containsKey(repair.getKey()))
        .forEach(repair -> missing.put(repair.getKey(), repair.getValue()));
    List<List<DataFile>> results =
        call.step(
            "writing clean files for " + table,
            () -> FileJobs.map(table, List.copyOf(missing.values()), Repair::write));
    int next = 0;
    for (Inputs inputs : missing.keySet()) {
      List<DataFile> files = results.get(next++);
      outputs.put(inputs, files);
      files.forEach(file -> written.add(file.location()));
    }
  }

  /** With the old data sequence number, the equality deletes that stay apply as they did. */
  private static ManifestEntry inPlaceOf(ManifestEntry old, DataFile file) {
    return new ManifestEntry(
        ManifestEntry.Status.ADDED,
        old.snapshotId(),
        old.dataSequenceNumber(),
        ManifestEntry.UNASSIGNED,
        file,
        "");
  }

  /**
   * The snapshot's own columns with the types of its day, which is how a tag is read; today's, for
   * a branch; and the keys of equality deletes, which go on applying after a column is dropped.
   */
  private static Schema schemaOfCopies(
      TableMetadata table, Snapshot snapshot, List<FileTask> tasks) {
    Schema schema = withAlso(table.schemaOf(snapshot), table.schema());
    Set<Integer> keys =
        tasks.stream()
            .flatMap(task -> task.deletes().stream())
            .flatMap(delete -> delete.file().equalityIds().stream())
            .collect(Collectors.toSet());
    for (Schema older :
        table.schemas().values().stream()
            .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
            .toList()) {
      schema = withAlso(schema, Projections.select(older, keys));
    }
    return table.formatVersion() < 3
        ? schema
        : schema.plus(List.of(ReservedFields.ROW_ID, ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER));
  }

  private static Schema withAlso(Schema schema, Schema more) {
    return Schema.of(withAlso(schema.columns(), more.columns()));
  }

  /** What is added is optional, as the old files may lack it, and gets a name that is free. */
  private static List<Field> withAlso(List<Field> fields, List<Field> more) {
    Map<Integer, Field> byId = new LinkedHashMap<>();
    fields.forEach(field -> byId.put(field.id(), field));
    for (Field field : more) {
      Field known = byId.get(field.id());
      if (known == null) {
        boolean taken = fields.stream().anyMatch(f -> f.name().equalsIgnoreCase(field.name()));
        String name = taken ? field.name() + "_" + field.id() : field.name();
        byId.put(field.id(), field.withName(name).withRequired(false));
      } else if (known.type() instanceof Type.Struct have && field.type() instanceof Type.Struct) {
        List<Field> united = withAlso(have.fields(), field.type().fields());
        byId.put(field.id(), known.withType(new Type.Struct(united)));
      }
    }
    return List.copyOf(byId.values());
  }
}
