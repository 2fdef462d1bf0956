package dev.serac.commit.expiry;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.format.PartitionField;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.ManifestStore;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes the schemas and partition specs that no snapshot needs. */
public record DropUnusedLayouts() implements Change {
  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    TableMetadata table = base.metadata();
    Collection<ManifestFile> manifests = UnusedFiles.manifestsOf(base).values();
    Set<Integer> specs = new HashSet<>(Set.of(table.defaultSpecId()));
    manifests.forEach(manifest -> specs.add(manifest.specId()));
    Set<Integer> schemas = new HashSet<>(Set.of(table.currentSchemaId()));
    for (Snapshot snapshot : table.snapshots().values()) {
      schemas.add(table.schemaOf(snapshot).schemaId());
    }
    // Only an old schema still knows the type of a dropped column that partitions or deletes use.
    for (int fieldId : keyFields(base, specs, manifests)) {
      if (table.schema().field(fieldId).isEmpty()) {
        table.schemas().values().stream()
            .filter(schema -> schema.field(fieldId).isPresent())
            .map(schema -> schema.schemaId())
            .max(Comparator.naturalOrder())
            .ifPresent(schemas::add);
      }
    }
    List<Update> updates = new ArrayList<>();
    if (!specs.containsAll(table.specs().keySet())) {
      updates.add(new Update.RemovePartitionSpecs(without(table.specs().keySet(), specs)));
    }
    if (!schemas.containsAll(table.schemas().keySet())) {
      updates.add(new Update.RemoveSchemas(without(table.schemas().keySet(), schemas)));
    }
    return Proposal.of(updates);
  }

  private static Set<Integer> keyFields(
      Table table, Set<Integer> specs, Collection<ManifestFile> manifests) {
    Set<Integer> fieldIds = new HashSet<>();
    specs.stream()
        .flatMap(id -> table.metadata().spec(id).fields().stream())
        .map(PartitionField::sourceId)
        .forEach(fieldIds::add);
    ManifestStore store = new ManifestStore(table);
    manifests.stream()
        .filter(manifest -> !manifest.isData())
        .flatMap(manifest -> store.streamEntries(manifest, MetricsProjection.none()))
        .forEach(entry -> fieldIds.addAll(entry.file().equalityIds()));
    return fieldIds;
  }

  private static List<Integer> without(Set<Integer> all, Set<Integer> needed) {
    return all.stream().filter(id -> !needed.contains(id)).toList();
  }
}
