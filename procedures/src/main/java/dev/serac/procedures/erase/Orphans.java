package dev.serac.procedures.erase;

import dev.serac.catalog.Table;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.Partition;
import dev.serac.format.PartitionSpec;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.Updates;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.procedures.Call;
import dev.serac.procedures.Spread;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.InputFile;
import dev.serac.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Tells which files that the table does not refer to could hold the rows. Only a Parquet file that
 * has the condition's columns and no matching row is cleared: it may be a running write's.
 *
 * @param conditions none if no file can be cleared
 */
record Orphans(Call call, OpenTable table, Collection<Condition> conditions) {
  List<String> suspects(List<Storage.Entry> orphans) {
    if (conditions.isEmpty() || orphans.isEmpty()) {
      return orphans.stream().map(Storage.Entry::location).toList();
    }
    OpenTable reading = unpartitioned();
    Inspector inspector =
        new Inspector(
            table.storage(),
            reading.metadata().defaultSpecId(),
            conditions.stream().map(condition -> Probe.of(reading, condition)).toList());
    return call.step(
        "searching the orphan files of " + table,
        () ->
            Spread.over(call, orphans)
                .filter(file -> !inspector.clears(file))
                .map(Storage.Entry::location)
                .collect());
  }

  /** An orphan's partition is unknown, so no column's value may be taken from it. */
  private OpenTable unpartitioned() {
    int freeId = Collections.max(table.metadata().specs().keySet()) + 1;
    List<Update> updates =
        List.of(
            new Update.AddSpec(new PartitionSpec(freeId, List.of())),
            new Update.SetDefaultSpec(Update.LAST_ADDED));
    TableMetadata metadata = Updates.apply(table.metadata(), updates, System.currentTimeMillis());
    return table.with(new Table(table.table().name(), null, metadata, table.storage()));
  }

  private record Inspector(Storage storage, int specId, List<Probe> probes)
      implements Serializable {
    /** The footer's length, and the magic. */
    private static final int TAIL_BYTES = 8;

    boolean clears(Storage.Entry file) {
      if (!file.location().endsWith(FileFormat.PARQUET.extension())) {
        return false;
      }
      try {
        Set<Integer> stored = fieldIds(file);
        boolean searched = false;
        for (Probe probe : probes) {
          if (probe.condition().columns().columns().stream()
              .map(Field::id)
              .allMatch(stored::contains)) {
            if (probe.examine(asEntry(file)).rows() > 0) {
              return false;
            }
            searched = true;
          }
        }
        return searched;
      } catch (IOException | RuntimeException unreadable) {
        return false;
      }
    }

    private ManifestEntry asEntry(Storage.Entry file) {
      DataFile data =
          DataFile.builder(DataFile.Content.DATA, file.location(), FileFormat.PARQUET)
              .partition(specId, Partition.EMPTY)
              .fileSizeBytes(file.lengthBytes())
              .build();
      return new ManifestEntry(ManifestEntry.Status.ADDED, 0, 0, 0, data, "");
    }

    private Set<Integer> fieldIds(Storage.Entry file) throws IOException {
      try (InputFile input = storage.open(file.location(), file.lengthBytes())) {
        long end = file.lengthBytes() - TAIL_BYTES;
        int length =
            ByteBuffer.wrap(input.read(end, TAIL_BYTES)).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length < 0 || length > end) {
          throw new IOException(file.location() + " has no Parquet footer");
        }
        return Util.readFileMetaData(new ByteArrayInputStream(input.read(end - length, length)))
            .getSchema()
            .stream()
            .filter(SchemaElement::isSetField_id)
            .map(SchemaElement::getField_id)
            .collect(Collectors.toSet());
      }
    }
  }
}
