package dev.serac.commit.snapshot;

import dev.serac.format.Bytes;
import dev.serac.format.DataFile;
import dev.serac.format.Partition;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestFile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The partitions of some files, each within its spec. */
final class Partitions {
  record Key(int specId, Partition values) {
    static Key of(DataFile file) {
      return new Key(file.specId(), file.partition());
    }
  }

  private final TableMetadata table;
  private final Map<Integer, Set<Partition>> bySpec = new HashMap<>();

  Partitions(TableMetadata table, Stream<DataFile> files) {
    this.table = table;
    files.forEach(
        file -> bySpec.computeIfAbsent(file.specId(), id -> new HashSet<>()).add(file.partition()));
  }

  boolean contains(DataFile file) {
    return bySpec.getOrDefault(file.specId(), Set.of()).contains(file.partition());
  }

  /** Whether the one partition of an unpartitioned spec, which spans the table, is among them. */
  boolean spanTable() {
    return bySpec.keySet().stream().anyMatch(id -> table.spec(id).isUnpartitioned());
  }

  boolean mightBeIn(ManifestFile manifest) {
    Set<Partition> partitions = bySpec.get(manifest.specId());
    if (partitions == null) {
      return false;
    }
    Predicate<Partition> fits = partition -> true;
    int fields = table.spec(manifest.specId()).fields().size();
    for (int i = 0; i < fields && manifest.partitions().size() == fields; i++) {
      fits = fits.and(withinBounds(manifest, i));
    }
    return partitions.stream().anyMatch(fits);
  }

  private Predicate<Partition> withinBounds(ManifestFile manifest, int position) {
    Bytes lowerBytes = manifest.partitions().get(position).lowerBound();
    Bytes upperBytes = manifest.partitions().get(position).upperBound();
    Transform transform = table.spec(manifest.specId()).fields().get(position).transform();
    Type type = table.partitionType(table.spec(manifest.specId())).fields().get(position).type();
    if (lowerBytes == null
        || upperBytes == null
        || transform instanceof Transform.Unknown
        || !Values.hasOrder(type)) {
      return partition -> true;
    }
    Object lower = Values.fromBytes(type, lowerBytes);
    Object upper = Values.fromBytes(type, upperBytes);
    Comparator<Object> order = Values.order(type);
    return partition -> {
      Object value = partition.value(position);
      // Writers disagree on the order of other values, such as UUIDs and NaN.
      boolean ordered =
          value instanceof Integer || value instanceof Long || value instanceof String;
      return !ordered || (order.compare(lower, value) <= 0 && order.compare(value, upper) <= 0);
    };
  }
}
