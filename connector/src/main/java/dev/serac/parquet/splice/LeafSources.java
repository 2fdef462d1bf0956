package dev.serac.parquet.splice;

import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.parquet.FileColumn;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.column.BinaryVector;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.Vector;
import dev.serac.parquet.select.StoredColumn;
import dev.serac.parquet.select.StoredColumn.Shape;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches the leaves of a new file with those of an old one, across all changes of schema. */
final class LeafSources {
  private final FileLayout layout;
  private final Set<Integer> partitionSourceIds;
  private final List<LeafSource> sources = new ArrayList<>();

  private LeafSources(FileLayout layout, Set<Integer> partitionSourceIds) {
    this.layout = layout;
    this.partitionSourceIds = partitionSourceIds;
  }

  /**
   * One source for each of the layout's leaves.
   *
   * @param partitionSourceIds fields that, where the file lacks them, take their partition's value
   */
  static List<LeafSource> match(
      FileLayout layout, StoredColumn file, Set<Integer> partitionSourceIds) throws Unspliceable {
    LeafSources matcher = new LeafSources(layout, partitionSourceIds);
    matcher.matchStruct(layout.schema().columns(), file, null, List.of(0));
    return matcher.sources;
  }

  /** {@code levels} has the new definition level for each old one, down to the struct's. */
  private void matchStruct(
      List<Field> fields, StoredColumn struct, @Nullable Leaf anyLeaf, List<Integer> levels)
      throws Unspliceable {
    for (Field field : fields) {
      Optional<StoredColumn> stored = struct.field(field);
      if (stored.isPresent() && field.type().kind() != Type.Kind.UNKNOWN) {
        match(field, stored.get(), levels);
      } else {
        addAbsent(field, anyLeaf, levels, struct.place().repetitionLevel());
      }
    }
  }

  private void match(Field field, StoredColumn stored, List<Integer> parentLevels)
      throws Unspliceable {
    List<Integer> levels = new ArrayList<>(parentLevels);
    int parentLevel = levels.get(levels.size() - 1);
    int level = field.required() ? parentLevel : parentLevel + 1;
    if (stored.place().definitionLevel() < levels.size()) {
      levels.set(levels.size() - 1, level);
    } else if (field.required()) {
      throw new Unspliceable(
          Fallback.Kind.COLUMN_DIFFERS,
          "the required column " + name(field) + " is stored as optional");
    } else {
      levels.add(level);
    }
    if (stored.shape() != shapeOf(field.type())
        || stored.place().definitionLevel() > Leaf.MAX_LEVEL) {
      throw storedDifferently(field);
    }
    switch (field.type().kind()) {
      case STRUCT -> matchStruct(field.type().fields(), stored, firstLeaf(stored, field), levels);
      case LIST, MAP -> {
        levels.add(level + 1);
        matchEntries(field, stored, levels);
      }
      case VARIANT -> matchVariant(field, stored, levels);
      default -> addPresent(field, stored, levels);
    }
  }

  private void matchEntries(Field field, StoredColumn stored, List<Integer> levels)
      throws Unspliceable {
    List<Field> parts = field.type().fields();
    if (stored.children().size() != parts.size()) {
      throw storedDifferently(field);
    }
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i).type().kind() == Type.Kind.UNKNOWN) {
        int repetition = stored.place().repetitionLevel() + 1;
        addAbsent(parts.get(i), firstLeaf(stored, field), levels, repetition);
      } else {
        match(parts.get(i), stored.children().get(i), levels);
      }
    }
  }

  private void matchVariant(Field field, StoredColumn stored, List<Integer> levels)
      throws Unspliceable {
    for (String name : List.of("metadata", "value")) {
      StoredColumn part = stored.child(name).orElse(null);
      if (part == null
          || stored.children().size() > 2
          || part.shape() != Shape.LEAF
          || part.place().definitionLevel() != stored.place().definitionLevel()) {
        throw new Unspliceable(
            Fallback.Kind.SHREDDED, "the variant column " + name(field) + " is shredded");
      }
      addPresent(field, part, levels);
    }
  }

  private void addPresent(Field field, StoredColumn stored, List<Integer> levels)
      throws Unspliceable {
    Leaf leaf = Leaf.of(stored.descriptor());
    Widening widening = Widening.between(leaf, next()).orElseThrow(() -> storedDifferently(field));
    sources.add(new LeafSource.Present(leaf, widening, List.copyOf(levels)));
  }

  private void addAbsent(Field field, @Nullable Leaf sibling, List<Integer> levels, int repetition)
      throws Unspliceable {
    Object initial = field.initialDefault();
    if (initial == null ? field.required() : !Values.hasOrder(field.type())) {
      throw new Unspliceable(Fallback.Kind.COLUMN_MISSING, "the file lacks column " + name(field));
    }
    FileLayout.Span span = layout.span(field.id());
    for (int i = span.first(); i < span.end(); i++) {
      if (partitionSourceIds.contains(next().field().id())) {
        throw new Unspliceable(
            Fallback.Kind.COLUMN_MISSING, "column " + name(field) + " is only in the partition");
      }
      Vector constant = initial == null ? null : constant(next(), initial);
      sources.add(new LeafSource.Absent(sibling, List.copyOf(levels), repetition, constant));
    }
  }

  private static Vector constant(FileColumn column, Object value) {
    Vector vector = column.leaf().newVector();
    byte[] bytes = Values.toBytes(column.type(), Values.widen(column.type(), value)).array();
    if (vector instanceof NumberVector numbers) {
      numbers.add(
          value instanceof BigDecimal decimal
              ? decimal.unscaledValue().longValueExact()
              : column.leaf().physical().toNumber(bytes));
    } else if (value instanceof BigDecimal decimal) {
      ((BinaryVector) vector).addDecimal(decimal.unscaledValue());
    } else {
      ((BinaryVector) vector).add(bytes);
    }
    return vector;
  }

  private Leaf firstLeaf(StoredColumn column, Field field) throws Unspliceable {
    if (column.shape() == Shape.LEAF) {
      return Leaf.of(column.descriptor());
    }
    if (column.children().isEmpty()) {
      throw storedDifferently(field);
    }
    return firstLeaf(column.children().get(0), field);
  }

  private static Shape shapeOf(Type type) {
    return switch (type.kind()) {
      case STRUCT, VARIANT -> Shape.STRUCT;
      case LIST -> Shape.LIST;
      case MAP -> Shape.MAP;
      default -> Shape.LEAF;
    };
  }

  private FileColumn next() {
    return layout.columns().get(sources.size());
  }

  private Unspliceable storedDifferently(Field field) {
    return new Unspliceable(
        Fallback.Kind.COLUMN_DIFFERS, "column " + name(field) + " is stored as another type");
  }

  private String name(Field field) {
    return layout.schema().fullName(field.id());
  }
}
