package dev.serac.format;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One step from a table's metadata to the next, as the REST specification names it. */
public sealed interface Update {
  /** In place of an id: the schema, spec or order that the same list of updates added last. */
  int LAST_ADDED = -1;

  /** Use {@link Updates#apply}, which is the only source of drafts. */
  void applyTo(MetadataDraft draft);

  record AssignUuid(String uuid) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.assignUuid(uuid);
    }
  }

  record UpgradeFormatVersion(int formatVersion) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.upgrade(formatVersion);
    }
  }

  /** A schema that the table already has keeps its old id, and so do a spec and a sort order. */
  record AddSchema(Schema schema) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.addSchema(schema);
    }
  }

  record SetCurrentSchema(int schemaId) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.schemas.choose(schemaId);
    }
  }

  record RemoveSchemas(List<Integer> schemaIds) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.schemas.remove(schemaIds);
    }
  }

  record AddSpec(PartitionSpec spec) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.specs.add(spec.specId(), id -> new PartitionSpec(id, spec.fields()));
    }
  }

  record SetDefaultSpec(int specId) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.specs.choose(specId);
    }
  }

  record RemovePartitionSpecs(List<Integer> specIds) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.specs.remove(specIds);
    }
  }

  record AddSortOrder(SortOrder sortOrder) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      // Id 0 is reserved for the unsorted order.
      draft.sortOrders.add(
          sortOrder.isUnsorted() ? 0 : sortOrder.orderId(),
          id ->
              id == 0 && sortOrder.isUnsorted()
                  ? SortOrder.UNSORTED
                  : new SortOrder(Math.max(id, 1), sortOrder.fields()));
    }
  }

  record SetDefaultSortOrder(int sortOrderId) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.sortOrders.choose(sortOrderId);
    }
  }

  record AddSnapshot(Snapshot snapshot) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.history.add(snapshot, draft.formatVersion());
    }
  }

  record SetSnapshotRef(String name, SnapshotRef ref) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.history.setRef(name, ref);
    }
  }

  /** Their references and statistics go with them. */
  record RemoveSnapshots(List<Long> snapshotIds) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.history.remove(snapshotIds);
      snapshotIds.forEach(draft.statistics::remove);
      snapshotIds.forEach(draft.partitionStatistics::remove);
    }
  }

  record RemoveSnapshotRef(String name) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.history.refs.remove(name);
    }
  }

  record SetProperties(Map<String, String> updates) implements Update {
    public SetProperties {
      updates = Collections.unmodifiableMap(new LinkedHashMap<>(updates));
    }

    @Override
    public void applyTo(MetadataDraft draft) {
      draft.properties.putAll(updates);
    }
  }

  record RemoveProperties(List<String> removals) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      removals.forEach(draft.properties::remove);
    }
  }

  record SetLocation(String location) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.moveTo(location);
    }
  }

  record SetStatistics(StatisticsFile statistics) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.statistics.put(statistics.snapshotId(), statistics);
    }
  }

  record RemoveStatistics(long snapshotId) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.statistics.remove(snapshotId);
    }
  }

  record SetPartitionStatistics(PartitionStatisticsFile statistics) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.partitionStatistics.put(statistics.snapshotId(), statistics);
    }
  }

  record RemovePartitionStatistics(long snapshotId) implements Update {
    @Override
    public void applyTo(MetadataDraft draft) {
      draft.partitionStatistics.remove(snapshotId);
    }
  }
}
