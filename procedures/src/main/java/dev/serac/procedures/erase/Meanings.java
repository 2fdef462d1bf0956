package dev.serac.procedures.erase;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the condition means in each snapshot. It has today's names, and follows a column through
 * renames. Where a snapshot shows an earlier column of the same name instead, one that was dropped
 * or replaced, it means that one.
 */
final class Meanings {
  private final String text;
  private final TableMetadata table;
  private final Condition today;
  private final Map<Integer, Condition> bySchemaId = new HashMap<>();
  private boolean anyRetyped;

  Meanings(String text, TableMetadata table) {
    this.text = text;
    this.table = table;
    List<Field> columns = adapted(table.schema().columns(), table.schema().columns());
    this.today = new Condition(text, Schema.of(columns));
    Map<List<Field>, Condition> byColumns = new HashMap<>(Map.of(today.columns().columns(), today));
    for (Schema schema : table.schemas().values()) {
      List<Field> used = adapted(today.columns().columns(), schema.columns());
      bySchemaId.put(schema.schemaId(), byColumns.computeIfAbsent(used, this::resolve));
    }
  }

  boolean holdFor(TableMetadata other) {
    return table.schemas().equals(other.schemas())
        && table.currentSchemaId() == other.currentSchemaId();
  }

  /** Says which rows a snapshot loses. */
  Condition in(Snapshot snapshot) {
    return bySchemaId.getOrDefault(snapshot.schemaId(), today);
  }

  /** A branch shows today's columns, so its head is taken to have them where that matters. */
  Snapshot asBranchHead(Snapshot head) {
    if (anyRetyped || in(head).equals(today)) {
      return head;
    }
    return new Snapshot(
        head.snapshotId(),
        head.parentId(),
        head.sequenceNumber(),
        head.timestampMillis(),
        head.operation(),
        head.summary(),
        head.manifestList(),
        head.manifests(),
        table.currentSchemaId(),
        head.firstRowId(),
        head.addedRows(),
        head.otherFields());
  }

  Collection<Condition> all() {
    return bySchemaId.values().stream().distinct().toList();
  }

  /**
   * The snapshots whose files each meaning must search. That is all of them, since a file keeps the
   * values of a dropped column, unless a column's type was replaced and only some can be read.
   */
  Map<Condition, List<Snapshot>> searches(Collection<Snapshot> snapshots) {
    Map<Condition, List<Snapshot>> searches = new LinkedHashMap<>();
    for (Condition condition : all()) {
      searches.put(
          condition,
          snapshots.stream().filter(s -> !anyRetyped || in(s).equals(condition)).toList());
    }
    return searches;
  }

  /** The text may also name columns that the optimizer found it has no need to read. */
  private Condition resolve(List<Field> used) {
    Map<String, Field> byName = new LinkedHashMap<>();
    table.schema().columns().forEach(field -> byName.put(field.name(), field.withRequired(false)));
    used.forEach(field -> byName.put(field.name(), field));
    return new Condition(text, Schema.of(List.copyOf(byName.values())));
  }

  /** All are optional, as old files may lack them. */
  private List<Field> adapted(List<Field> fields, List<Field> then) {
    return fields.stream().map(field -> adapted(field, then).withRequired(false)).toList();
  }

  private Field adapted(Field field, List<Field> then) {
    Optional<Field> same = then.stream().filter(old -> old.id() == field.id()).findFirst();
    if (same.isEmpty()) {
      return then.stream()
          .filter(old -> old.name().equalsIgnoreCase(field.name()))
          .filter(old -> table.schema().field(old.id()).isEmpty())
          .findFirst()
          .flatMap(old -> table.latestField(old.id()))
          .map(old -> old.withName(field.name()))
          .orElse(field);
    }
    Type old = same.get().type();
    if (!canBeReadAs(old.kind(), field.type().kind())) {
      anyRetyped = true;
      return same.get().withName(field.name());
    }
    return old instanceof Type.Struct
        ? field.withType(new Type.Struct(adapted(field.type().fields(), old.fields())))
        : field;
  }

  private static boolean canBeReadAs(Type.Kind stored, Type.Kind wanted) {
    return stored == wanted
        || switch (stored) {
          case UNKNOWN -> true;
          case INT -> wanted == Type.Kind.LONG;
          case FLOAT -> wanted == Type.Kind.DOUBLE;
          case DATE -> wanted == Type.Kind.TIMESTAMP;
          default -> false;
        };
  }
}
