package dev.serac.commit.evolve;

import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The updates that put a schema, a spec or a sort order in force; none if it already is. One that
 * the table has had before is chosen by its id, as a REST server would not count it as added.
 */
final class Layouts {
  private Layouts() {}

  static List<Update> useSchema(TableMetadata base, Schema schema) {
    if (schema.withSchemaId(base.currentSchemaId()).equals(base.schema())) {
      return List.of();
    }
    for (Schema known : base.schemas().values()) {
      if (schema.withSchemaId(known.schemaId()).equals(known)) {
        return List.of(new Update.SetCurrentSchema(known.schemaId()));
      }
    }
    return List.of(
        new Update.AddSchema(schema.withSchemaId(nextId(base.schemas()))),
        new Update.SetCurrentSchema(Update.LAST_ADDED));
  }

  static List<Update> useSpec(TableMetadata base, List<PartitionField> fields) {
    if (fields.equals(base.spec().fields())) {
      return List.of();
    }
    for (PartitionSpec known : base.specs().values()) {
      if (fields.equals(known.fields())) {
        return List.of(new Update.SetDefaultSpec(known.specId()));
      }
    }
    return List.of(
        new Update.AddSpec(new PartitionSpec(nextId(base.specs()), fields)),
        new Update.SetDefaultSpec(Update.LAST_ADDED));
  }

  static List<Update> useOrder(TableMetadata base, List<SortField> fields) {
    if (fields.equals(base.sortOrder().fields())) {
      return List.of();
    }
    for (SortOrder known : base.sortOrders().values()) {
      if (fields.equals(known.fields())) {
        return List.of(new Update.SetDefaultSortOrder(known.orderId()));
      }
    }
    return List.of(
        new Update.AddSortOrder(order(nextId(base.sortOrders()), fields)),
        new Update.SetDefaultSortOrder(Update.LAST_ADDED));
  }

  static SortOrder order(int id, List<SortField> fields) {
    return fields.isEmpty() ? SortOrder.UNSORTED : new SortOrder(id, fields);
  }

  private static int nextId(Map<Integer, ?> known) {
    return Collections.max(known.keySet()) + 1;
  }
}
