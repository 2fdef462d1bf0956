package dev.serac.commit.evolve;

import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A partition spec under change. Across all of a table's specs, a field id keeps its meaning. */
final class SpecDraft {
  private final Columns columns;
  private final List<PartitionField> earlier;
  private final List<PartitionField> fields;
  private final boolean positional;
  private int lastFieldId;

  private SpecDraft(
      Columns columns,
      List<PartitionField> earlier,
      List<PartitionField> current,
      boolean positional,
      int lastFieldId) {
    this.columns = columns;
    this.earlier = earlier;
    this.fields = new ArrayList<>(current);
    this.positional = positional;
    this.lastFieldId = Math.max(lastFieldId, PartitionSpec.FIRST_FIELD_ID - 1);
  }

  static SpecDraft ofNewTable(Columns columns) {
    return new SpecDraft(columns, List.of(), List.of(), false, 0);
  }

  /** Starts from the table's current spec. */
  static SpecDraft of(TableMetadata base, Columns columns) {
    return new SpecDraft(
        columns,
        base.specs().values().stream().flatMap(spec -> spec.fields().stream()).toList(),
        base.spec().fields(),
        base.formatVersion() == 1,
        base.lastPartitionId());
  }

  List<PartitionField> fields() {
    return List.copyOf(fields);
  }

  /** The field that a term describes or, if the term is a bare name, the field of that name. */
  PartitionField require(Term term) {
    Optional<PartitionField> described =
        columns.find(term.column()).flatMap(source -> find(source, term.transform()));
    String name = String.join(".", term.column());
    return live()
        .filter(f -> term.transform() == Transform.IDENTITY && columns.names().same(f.name(), name))
        .findFirst()
        .or(() -> described)
        .orElseThrow(
            () ->
                EvolveErrors.partitionFieldNotFound(
                    term, live().map(PartitionField::name).toList()));
  }

  /** Format 1 knows a field by its position, so there it stays behind as a void one. */
  void drop(PartitionField field) {
    if (positional) {
      fields.set(fields.indexOf(field), renamed(field, field.name(), Transform.VOID));
    } else {
      fields.remove(field);
    }
  }

  void add(PartitionTerm wanted) {
    add(wanted, true);
  }

  /** Replaces a field; by the same transform of the same column, it is only renamed. */
  void replace(PartitionField field, PartitionTerm wanted) {
    if (!is(field, columns.source(wanted.term()), wanted.term().transform())) {
      drop(field);
      add(wanted);
    } else if (wanted.name() != null) {
      PartitionField renamed = renamed(field, wanted.name(), field.transform());
      requireFreeName(renamed);
      fields.set(fields.indexOf(field), renamed);
    }
  }

  /** Makes the spec that a {@code PARTITIONED BY} clause describes. */
  void become(List<PartitionTerm> terms) {
    for (PartitionField field : live().toList()) {
      if (!positional || terms.stream().noneMatch(wanted -> describes(wanted, field))) {
        drop(field);
      }
    }
    List<PartitionField> kept = live().toList();
    for (PartitionTerm wanted : terms) {
      if (kept.stream().noneMatch(field -> describes(wanted, field))) {
        requireNotRedundant(wanted);
        add(wanted, false);
      }
    }
  }

  /** Days beside hours make sense only as a table's history, which a named field may copy. */
  private void requireNotRedundant(PartitionTerm wanted) {
    int sourceId = columns.source(wanted.term()).id();
    if (wanted.name() == null
        && wanted.term().transform() instanceof Transform.Time
        && live()
            .anyMatch(f -> f.sourceId() == sourceId && f.transform() instanceof Transform.Time)) {
      throw EvolveErrors.redundantPartitionField(wanted.term());
    }
  }

  private void add(PartitionTerm wanted, boolean sizeInName) {
    Term term = wanted.term();
    Field source = columns.source(term);
    Optional<PartitionField> duplicate = find(source, term.transform());
    if (duplicate.isPresent()) {
      throw EvolveErrors.duplicatePartitionField(term, duplicate.get());
    }
    fields.add(
        reusable(source, term.transform(), wanted.name())
            .orElseGet(() -> newField(source, wanted, sizeInName)));
  }

  private Optional<PartitionField> reusable(
      Field source, Transform transform, @Nullable String name) {
    return earlier.stream()
        .filter(field -> !positional && is(field, source, transform))
        .filter(field -> name == null || field.name().equals(name))
        .filter(field -> fields.stream().noneMatch(other -> other.name().equals(field.name())))
        .findFirst();
  }

  private PartitionField newField(Field source, PartitionTerm wanted, boolean sizeInName) {
    Transform transform = wanted.term().transform();
    int id = ++lastFieldId;
    String column = columns.schema().fullName(source.id());
    String name = wanted.name() != null ? wanted.name() : name(column, transform, sizeInName);
    freeNameOfVoidField(name);
    PartitionField field = new PartitionField(source.id(), id, name, transform);
    if (wanted.name() != null) {
      requireFreeName(field);
      return field;
    }
    String sized = name(column, transform, true);
    return Stream.of(name, sized, sized + "_" + id)
        .map(candidate -> renamed(field, candidate, transform))
        .filter(candidate -> hasFreeName(candidate) && !hasRetiredName(candidate))
        .findFirst()
        .orElseThrow(() -> EvolveErrors.partitionNameTaken(name));
  }

  /** Apache Iceberg's names, which show the size only in fields that were added later. */
  private static String name(String column, Transform transform, boolean withSize) {
    if (transform instanceof Transform.Bucket bucket) {
      return column + "_bucket" + (withSize ? "_" + bucket.count() : "");
    }
    if (transform instanceof Transform.Truncate truncate) {
      return column + "_trunc" + (withSize ? "_" + truncate.width() : "");
    }
    return transform == Transform.IDENTITY ? column : column + "_" + transform;
  }

  private void freeNameOfVoidField(String name) {
    fields.replaceAll(
        field ->
            field.transform() == Transform.VOID && field.name().equals(name)
                ? renamed(field, name + "_" + field.fieldId(), Transform.VOID)
                : field);
  }

  private void requireFreeName(PartitionField field) {
    if (!hasFreeName(field)) {
      throw EvolveErrors.partitionNameTaken(field.name());
    }
  }

  private boolean hasFreeName(PartitionField field) {
    return !SchemaRules.clashes(field, columns.schema())
        && fields.stream().noneMatch(other -> areNamesakes(field, other));
  }

  /** Apache Iceberg's metadata tables fail on such a name, so it is never chosen unasked. */
  private boolean hasRetiredName(PartitionField field) {
    return earlier.stream()
        .filter(old -> columns.schema().field(old.sourceId()).isPresent())
        .filter(old -> fields.stream().noneMatch(now -> now.fieldId() == old.fieldId()))
        .anyMatch(old -> areNamesakes(field, old));
  }

  private static boolean areNamesakes(PartitionField one, PartitionField other) {
    return one.fieldId() != other.fieldId() && one.name().equals(other.name());
  }

  private boolean describes(PartitionTerm wanted, PartitionField field) {
    return is(field, columns.source(wanted.term()), wanted.term().transform());
  }

  private Optional<PartitionField> find(Field source, Transform transform) {
    return live().filter(field -> is(field, source, transform)).findFirst();
  }

  private Stream<PartitionField> live() {
    return fields.stream().filter(field -> field.transform() != Transform.VOID);
  }

  private static boolean is(PartitionField field, Field source, Transform transform) {
    return field.sourceId() == source.id() && field.transform().equals(transform);
  }

  private static PartitionField renamed(PartitionField field, String name, Transform transform) {
    return new PartitionField(field.sourceId(), field.fieldId(), name, transform);
  }
}
