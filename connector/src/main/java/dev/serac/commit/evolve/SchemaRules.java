package dev.serac.commit.evolve;

import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a schema must keep to, so that every engine can open the table and read it right. */
final class SchemaRules {
  private static final Set<Type.Kind> VERSION_3_KINDS =
      Set.of(
          Type.Kind.TIMESTAMP_NS,
          Type.Kind.TIMESTAMPTZ_NS,
          Type.Kind.VARIANT,
          Type.Kind.GEOMETRY,
          Type.Kind.GEOGRAPHY);

  private SchemaRules() {}

  /**
   * Format 3 also lets a date become a timestamp. That is left out, as Apache Iceberg's readers
   * would fail on the files from before.
   */
  static boolean canWiden(Type from, Type to) {
    if (from instanceof Type.Decimal narrow && to instanceof Type.Decimal wide) {
      return narrow.scale() == wide.scale() && narrow.precision() <= wide.precision();
    }
    return from.equals(to)
        || from.kind() == Type.Kind.UNKNOWN
        || (from.kind() == Type.Kind.INT && to.kind() == Type.Kind.LONG)
        || (from.kind() == Type.Kind.FLOAT && to.kind() == Type.Kind.DOUBLE);
  }

  /**
   * Checks the fields that differ from {@code before}. What another engine got wrong must not block
   * the change that repairs it.
   */
  static void check(Schema before, Schema after, int formatVersion) {
    if (after.columns().isEmpty()) {
      throw EvolveErrors.emptyStruct("");
    }
    Set<String> fullNames = new HashSet<>();
    for (int id : after.fieldIds()) {
      Field field = after.field(id).orElseThrow();
      String name = after.fullName(id);
      // Other engines index fields by dotted name, where `a.b` and the field b of a collide.
      if (!fullNames.add(name)) {
        throw EvolveErrors.columnExists(name);
      }
      if (!before.field(id).equals(Optional.of(field))) {
        checkField(name, field, formatVersion);
      }
    }
  }

  private static void checkField(String name, Field field, int formatVersion) {
    Type type = field.type();
    if (type.kind() == Type.Kind.STRUCT && type.fields().isEmpty()) {
      throw EvolveErrors.emptyStruct(name);
    }
    if (type.kind() == Type.Kind.UNKNOWN && formatVersion < 3) {
      throw EvolveErrors.untypedColumn(name, formatVersion);
    }
    if (type.kind() == Type.Kind.UNKNOWN && field.required()) {
      throw EvolveErrors.requiredUnknown(name);
    }
    if (VERSION_3_KINDS.contains(type.kind()) && formatVersion < 3) {
      throw EvolveErrors.needsVersion3(name, "the type " + type, formatVersion);
    }
    if (field.writeDefault() != null && formatVersion < 3) {
      throw EvolveErrors.needsVersion3(name, "the default value", formatVersion);
    }
    if (field.writeDefault() != null && !Values.hasOrder(type) && !isStoredDefault(field)) {
      throw EvolveErrors.badDefault(name, field);
    }
  }

  /** Whether a nested default was read from table metadata, rather than given in a statement. */
  private static boolean isStoredDefault(Field field) {
    return field.writeDefault() instanceof Map || field.writeDefault() instanceof List;
  }

  static void checkIdentifier(Schema schema, Field field) {
    String name = schema.fullName(field.id());
    if (!Values.hasOrder(field.type()) || field.type().isFloatingPoint()) {
      throw EvolveErrors.badIdentifier(name, "its type is " + field.type());
    }
    if (Columns.isRepeated(schema, field)) {
      throw EvolveErrors.badIdentifier(name, "it is nested in an array or a map");
    }
    if (!schema.path(field.id()).stream().allMatch(Field::required)) {
      throw EvolveErrors.badIdentifier(name, "it is not a required field, and may be null");
    }
  }

  /** The current spec and sort order need their columns. Earlier ones can do without. */
  static void checkSourcesRemain(TableMetadata base, Schema after) {
    for (PartitionField field : base.spec().fields()) {
      if (field.transform() != Transform.VOID && isDropped(field.sourceId(), base, after)) {
        throw EvolveErrors.partitionSource(base.schema().fullName(field.sourceId()), field);
      }
    }
    for (SortField field : base.sortOrder().fields()) {
      if (isDropped(field.sourceId(), base, after)) {
        throw EvolveErrors.sortSource(base.schema().fullName(field.sourceId()));
      }
    }
  }

  /** Apache Iceberg cannot load a table where any spec, however old, breaks this rule. */
  static void checkPartitionNames(Collection<PartitionSpec> specs, Schema before, Schema after) {
    for (PartitionSpec spec : specs) {
      for (PartitionField field : spec.fields()) {
        if (clashes(field, after) && !clashes(field, before)) {
          throw EvolveErrors.namedLikePartitionField(field.name());
        }
      }
    }
  }

  /** Whether a column other than its source has the name of a partition field. */
  static boolean clashes(PartitionField field, Schema schema) {
    return schema.field(field.sourceId()).isPresent()
        && schema.fieldIds().stream()
            .anyMatch(id -> id != field.sourceId() && schema.fullName(id).equals(field.name()));
  }

  private static boolean isDropped(int id, TableMetadata base, Schema after) {
    return base.schema().field(id).isPresent() && after.field(id).isEmpty();
  }
}
