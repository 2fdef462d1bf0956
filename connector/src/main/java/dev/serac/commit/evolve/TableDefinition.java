package dev.serac.commit.evolve;

import dev.serac.commit.MetadataChange;
import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.SnapshotRef;
import dev.serac.format.SortField;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Update;
import dev.serac.format.Updates;
import dev.serac.format.properties.TableProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a CREATE or REPLACE statement says that a table is. As a change, it replaces a table: the
 * history, other branches and unmentioned properties stay, and {@code main} starts empty.
 *
 * @param columns their field ids do not matter
 */
public record TableDefinition(
    Type.Struct columns,
    List<List<String>> identifierFields,
    List<PartitionTerm> partitioning,
    List<SortKey> order,
    Map<String, String> properties,
    NameCase names)
    implements MetadataChange {

  /** The layout of an existing table, with types and names that SQL may have no words for. */
  public static TableDefinition like(TableMetadata table, Map<String, String> properties) {
    Schema schema = table.schema();
    return new TableDefinition(
        schema.asStruct(),
        schema.identifierFieldIds().stream().map(id -> path(schema, id)).toList(),
        table.spec().fields().stream()
            .filter(field -> field.transform() != Transform.VOID)
            .map(f -> new PartitionTerm(term(schema, f.sourceId(), f.transform()), f.name()))
            .toList(),
        table.sortOrder().fields().stream()
            .map(
                f ->
                    new SortKey(
                        term(schema, f.sourceId(), f.transform()), !f.ascending(), f.nullsFirst()))
            .toList(),
        properties,
        NameCase.SENSITIVE);
  }

  /** The metadata of a new, empty table. */
  public TableMetadata create(String location) {
    Map<String, String> checked = PropertyChange.checked(properties);
    int formatVersion = TableProperties.FORMAT_VERSION.in(checked);
    Schema schema = schema(FreshIds.after(0).assign(columns), formatVersion, checked);
    SpecDraft spec = SpecDraft.ofNewTable(new Columns(schema, names));
    return Updates.newTable(
        formatVersion,
        location,
        schema,
        new PartitionSpec(0, partitionFields(spec)),
        Layouts.order(1, sortFields(schema)),
        PropertyChange.stored(checked));
  }

  @Override
  public List<Update> updatesTo(TableMetadata base) {
    Map<String, String> checked = PropertyChange.checked(properties);
    int formatVersion = TableProperties.FORMAT_VERSION.setIn(checked).orElse(base.formatVersion());
    List<Update> updates = new ArrayList<>(PropertyChange.upgrade(base, checked));
    Type struct = keepIds(base.schema().asStruct(), columns, FreshIds.after(base.lastColumnId()));
    Schema schema = schema(struct, formatVersion, checked);
    SchemaRules.checkPartitionNames(base.specs().values(), base.schema(), schema);
    if (base.ref(SnapshotRef.MAIN).isPresent()) {
      updates.add(new Update.RemoveSnapshotRef(SnapshotRef.MAIN));
    }
    updates.addAll(Layouts.useSchema(base, schema));
    updates.addAll(
        Layouts.useSpec(base, partitionFields(SpecDraft.of(base, new Columns(schema, names)))));
    updates.addAll(Layouts.useOrder(base, sortFields(schema)));
    updates.addAll(ColumnProperties.follow(base, schema));
    updates.add(new Update.SetProperties(PropertyChange.stored(checked)));
    return updates;
  }

  private Schema schema(Type struct, int formatVersion, Map<String, String> checkedProperties) {
    SchemaDraft draft = new SchemaDraft(Schema.of(struct.fields()), 0, names);
    draft.setIdentifiers(identifierFields);
    SchemaRules.check(Schema.of(), draft.schema(), formatVersion);
    ColumnProperties.checkColumnsExist(checkedProperties, draft.schema());
    return draft.schema();
  }

  private List<PartitionField> partitionFields(SpecDraft draft) {
    draft.become(partitioning);
    return draft.fields();
  }

  private List<SortField> sortFields(Schema schema) {
    return WriteOrderChange.bind(order, new Columns(schema, names));
  }

  /**
   * A field keeps the id of its namesake only where that one's files can be read as it. Branches
   * are read with the new schema, and old partition values with the new type of their source.
   */
  private static Type keepIds(Type old, Type wanted, FreshIds ids) {
    List<Field> fields = new ArrayList<>();
    for (Field field : wanted.fields()) {
      Optional<Field> namesake =
          Columns.child(old, field.name(), NameCase.SENSITIVE).filter(f -> canBecome(f, field));
      fields.add(
          namesake
              .map(
                  kept ->
                      field
                          .withId(kept.id())
                          .withType(keepIds(kept.type(), field.type(), ids))
                          .withDefaults(
                              SchemaDraft.widened(field.type(), kept.initialDefault()),
                              field.writeDefault()))
              .orElseGet(() -> ids.assign(field)));
    }
    return FreshIds.withFields(wanted, fields);
  }

  private static boolean canBecome(Field old, Field wanted) {
    Type from = old.type();
    if (!from.isNested() || from.kind() != wanted.type().kind()) {
      return SchemaRules.canWiden(from, wanted.type());
    }
    // A struct can do without any of its old fields, but a list or a map cannot.
    for (int i = 0; from.kind() != Type.Kind.STRUCT && i < from.fields().size(); i++) {
      if (!canBecome(from.fields().get(i), wanted.type().fields().get(i))) {
        return false;
      }
    }
    return true;
  }

  private static Term term(Schema schema, int sourceId, Transform transform) {
    return new Term(path(schema, sourceId), transform);
  }

  private static List<String> path(Schema schema, int id) {
    return schema.path(id).stream().map(Field::name).toList();
  }
}
