package dev.serac.format;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What must still hold of a table for updates to be valid, as the REST specification names it. */
public sealed interface Requirement {
  record AssertCreate() implements Requirement {}

  record AssertTableUuid(String uuid) implements Requirement {}

  /** Without a snapshot id, the reference must not exist. */
  record AssertRefSnapshotId(String ref, @Nullable Long snapshotId) implements Requirement {}

  record AssertLastAssignedFieldId(int lastAssignedFieldId) implements Requirement {}

  record AssertCurrentSchemaId(int currentSchemaId) implements Requirement {}

  record AssertLastAssignedPartitionId(int lastAssignedPartitionId) implements Requirement {}

  record AssertDefaultSpecId(int defaultSpecId) implements Requirement {}

  record AssertDefaultSortOrderId(int defaultSortOrderId) implements Requirement {}

  static List<Requirement> create() {
    return List.of(new AssertCreate());
  }

  /** All of {@code base} that these updates rest on. Without updates, that is all it holds. */
  static List<Requirement> of(TableMetadata base, List<? extends Update> updates) {
    Set<Requirement> all = new LinkedHashSet<>();
    if (base.tableUuid() != null) {
      all.add(new AssertTableUuid(base.tableUuid()));
    }
    if (updates.isEmpty()) {
      all.addAll(everyRef(base));
      all.add(new AssertCurrentSchemaId(base.currentSchemaId()));
    }
    updates.forEach(update -> all.addAll(neededBy(update, base)));
    return List.copyOf(all);
  }

  private static List<Requirement> neededBy(Update update, TableMetadata base) {
    Requirement schema = new AssertCurrentSchemaId(base.currentSchemaId());
    Requirement spec = new AssertDefaultSpecId(base.defaultSpecId());
    Requirement order = new AssertDefaultSortOrderId(base.defaultSortOrderId());
    if (update instanceof Update.SetSnapshotRef set) {
      return List.of(unmoved(base, set.name()));
    }
    if (update instanceof Update.RemoveSnapshotRef remove) {
      return List.of(unmoved(base, remove.name()));
    }
    if (update instanceof Update.AddSchema || update instanceof Update.SetCurrentSchema) {
      // A column may be dropped only while no spec or order uses it.
      return List.of(new AssertLastAssignedFieldId(base.lastColumnId()), schema, spec, order);
    }
    if (update instanceof Update.AddSpec || update instanceof Update.SetDefaultSpec) {
      return List.of(new AssertLastAssignedPartitionId(base.lastPartitionId()), schema, spec);
    }
    if (update instanceof Update.AddSortOrder || update instanceof Update.SetDefaultSortOrder) {
      return List.of(schema, order);
    }
    if (update instanceof Update.RemoveSnapshots
        || update instanceof Update.RemoveSchemas
        || update instanceof Update.RemovePartitionSpecs) {
      // What was unused is in use again if a reference has moved back to it.
      return Stream.concat(everyRef(base).stream(), Stream.of(schema, spec)).toList();
    }
    return List.of();
  }

  private static List<Requirement> everyRef(TableMetadata base) {
    return Stream.concat(Stream.of(SnapshotRef.MAIN), base.refs().keySet().stream())
        .map(name -> unmoved(base, name))
        .toList();
  }

  private static Requirement unmoved(TableMetadata base, String ref) {
    return new AssertRefSnapshotId(ref, base.ref(ref).map(SnapshotRef::snapshotId).orElse(null));
  }
}
