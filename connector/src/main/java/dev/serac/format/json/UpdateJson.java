package dev.serac.format.json;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.format.Requirement;
import dev.serac.format.Update;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Updates and requirements in the JSON of the REST specification. */
public final class UpdateJson {
  private static final Map<Class<?>, Function<Object, ObjectNode>> WRITERS =
      Map.ofEntries(
          action(Update.AssignUuid.class, "assign-uuid", (u, out) -> out.put("uuid", u.uuid())),
          action(
              Update.UpgradeFormatVersion.class,
              "upgrade-format-version",
              (u, out) -> out.put("format-version", u.formatVersion())),
          action(
              Update.AddSchema.class,
              "add-schema",
              (u, out) -> out.set("schema", SchemaJson.write(u.schema()))),
          action(
              Update.SetCurrentSchema.class,
              "set-current-schema",
              (u, out) -> out.put("schema-id", u.schemaId())),
          action(
              Update.RemoveSchemas.class,
              "remove-schemas",
              (u, out) -> out.set("schema-ids", Json.array(u.schemaIds()))),
          action(
              Update.AddSpec.class,
              "add-spec",
              (u, out) -> out.set("spec", LayoutJson.write(u.spec()))),
          action(
              Update.SetDefaultSpec.class,
              "set-default-spec",
              (u, out) -> out.put("spec-id", u.specId())),
          action(
              Update.RemovePartitionSpecs.class,
              "remove-partition-specs",
              (u, out) -> out.set("spec-ids", Json.array(u.specIds()))),
          action(
              Update.AddSortOrder.class,
              "add-sort-order",
              (u, out) -> out.set("sort-order", LayoutJson.write(u.sortOrder()))),
          action(
              Update.SetDefaultSortOrder.class,
              "set-default-sort-order",
              (u, out) -> out.put("sort-order-id", u.sortOrderId())),
          action(
              Update.AddSnapshot.class,
              "add-snapshot",
              (u, out) ->
                  out.set(
                      "snapshot",
                      SnapshotJson.write(u.snapshot(), u.snapshot().sequenceNumber() > 0))),
          action(
              Update.SetSnapshotRef.class,
              "set-snapshot-ref",
              (u, out) -> out.put("ref-name", u.name()).setAll(SnapshotJson.write(u.ref()))),
          action(
              Update.RemoveSnapshots.class,
              "remove-snapshots",
              (u, out) -> out.set("snapshot-ids", Json.array(u.snapshotIds()))),
          action(
              Update.RemoveSnapshotRef.class,
              "remove-snapshot-ref",
              (u, out) -> out.put("ref-name", u.name())),
          action(
              Update.SetProperties.class,
              "set-properties",
              (u, out) -> out.set("updates", Json.object(u.updates()))),
          action(
              Update.RemoveProperties.class,
              "remove-properties",
              (u, out) -> out.set("removals", Json.array(u.removals()))),
          action(
              Update.SetLocation.class,
              "set-location",
              (u, out) -> out.put("location", u.location())),
          action(
              Update.SetStatistics.class,
              "set-statistics",
              (u, out) ->
                  out.put("snapshot-id", u.statistics().snapshotId())
                      .set("statistics", StatisticsJson.write(u.statistics()))),
          action(
              Update.RemoveStatistics.class,
              "remove-statistics",
              (u, out) -> out.put("snapshot-id", u.snapshotId())),
          action(
              Update.SetPartitionStatistics.class,
              "set-partition-statistics",
              (u, out) -> out.set("partition-statistics", StatisticsJson.write(u.statistics()))),
          action(
              Update.RemovePartitionStatistics.class,
              "remove-partition-statistics",
              (u, out) -> out.put("snapshot-id", u.snapshotId())),
          assertion(Requirement.AssertCreate.class, "create", (r, out) -> out),
          assertion(
              Requirement.AssertTableUuid.class,
              "table-uuid",
              (r, out) -> out.put("uuid", r.uuid())),
          assertion(
              Requirement.AssertRefSnapshotId.class,
              "ref-snapshot-id",
              (r, out) -> out.put("ref", r.ref()).put("snapshot-id", r.snapshotId())),
          number(
              Requirement.AssertLastAssignedFieldId.class,
              "last-assigned-field-id",
              r -> r.lastAssignedFieldId()),
          number(
              Requirement.AssertCurrentSchemaId.class,
              "current-schema-id",
              r -> r.currentSchemaId()),
          number(
              Requirement.AssertLastAssignedPartitionId.class,
              "last-assigned-partition-id",
              r -> r.lastAssignedPartitionId()),
          number(Requirement.AssertDefaultSpecId.class, "default-spec-id", r -> r.defaultSpecId()),
          number(
              Requirement.AssertDefaultSortOrderId.class,
              "default-sort-order-id",
              r -> r.defaultSortOrderId()));

  private UpdateJson() {}

  public static ObjectNode write(Update update) {
    return Objects.requireNonNull(WRITERS.get(update.getClass())).apply(update);
  }

  public static ObjectNode write(Requirement requirement) {
    return Objects.requireNonNull(WRITERS.get(requirement.getClass())).apply(requirement);
  }

  static boolean knows(Class<?> kind) {
    return WRITERS.containsKey(kind);
  }

  private static <T extends Update> Map.Entry<Class<?>, Function<Object, ObjectNode>> action(
      Class<T> kind, String name, BiFunction<T, ObjectNode, ObjectNode> fields) {
    return entry(kind, value -> fields.apply(kind.cast(value), Json.object().put("action", name)));
  }

  private static <T extends Requirement>
      Map.Entry<Class<?>, Function<Object, ObjectNode>> assertion(
          Class<T> kind, String name, BiFunction<T, ObjectNode, ObjectNode> fields) {
    return entry(
        kind, value -> fields.apply(kind.cast(value), Json.object().put("type", "assert-" + name)));
  }

  private static <T extends Requirement> Map.Entry<Class<?>, Function<Object, ObjectNode>> number(
      Class<T> kind, String name, Function<T, Integer> number) {
    return assertion(kind, name, (requirement, out) -> out.put(name, number.apply(requirement)));
  }
}
