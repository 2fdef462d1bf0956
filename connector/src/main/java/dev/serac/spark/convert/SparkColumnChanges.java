package dev.serac.spark.convert;

import dev.serac.commit.evolve.ColumnChange;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;
import org.apache.spark.sql.connector.catalog.TableChange;

/** Spark's changes to columns as Serac's. */
public final class SparkColumnChanges {
  private SparkColumnChanges() {}

  /** The schema is the one that Spark resolved the change against. */
  public static List<ColumnChange> convert(TableChange.ColumnChange change, Schema schema) {
    List<String> column = List.of(change.fieldNames());
    return change instanceof TableChange.AddColumn add
        ? add(column, add)
        : List.of(alter(column, change, schema));
  }

  private static List<ColumnChange> add(List<String> column, TableChange.AddColumn add) {
    String name = String.join(".", column);
    Type type = SparkTypes.toType(name, add.dataType());
    int last = column.size() - 1;
    Object writeDefault = SparkColumns.defaultValue(name, type, add.defaultValue());
    Field field =
        new Field(0, column.get(last), !add.isNullable(), type, add.comment(), null, writeDefault);
    ColumnChange added = new ColumnChange.Add(column.subList(0, last), field);
    return add.position() == null ? List.of(added) : List.of(added, move(column, add.position()));
  }

  @SuppressWarnings("deprecation") // Spark 4.0 has a new default only as text.
  private static ColumnChange alter(
      List<String> column, TableChange.ColumnChange change, Schema schema) {
    String name = String.join(".", column);
    if (change instanceof TableChange.DeleteColumn drop) {
      return new ColumnChange.Drop(column, Boolean.TRUE.equals(drop.ifExists()));
    }
    if (change instanceof TableChange.RenameColumn rename) {
      return new ColumnChange.Rename(column, rename.newName());
    }
    if (change instanceof TableChange.UpdateColumnPosition position) {
      return move(column, position.position());
    }
    if (change instanceof TableChange.UpdateColumnNullability nullability) {
      return new ColumnChange.SetRequired(column, !nullability.nullable());
    }
    if (change instanceof TableChange.UpdateColumnComment comment) {
      return new ColumnChange.Comment(column, comment.newComment());
    }
    Type stored = schema.field(column).map(Field::type).orElse(Type.UNKNOWN);
    if (change instanceof TableChange.UpdateColumnType type) {
      // Tools restate a column's type with its comment, and know a uuid only as a string.
      boolean restated = SparkTypes.toSpark(stored).equals(type.newDataType());
      return new ColumnChange.Widen(
          column, restated ? stored : SparkTypes.toType(name, type.newDataType()));
    }
    if (change instanceof TableChange.UpdateColumnDefaultValue value) {
      return new ColumnChange.SetDefault(
          column, SparkColumns.defaultValue(name, stored, value.newDefaultValue()));
    }
    throw new IllegalArgumentException("Unknown change to column " + name + ": " + change);
  }

  private static ColumnChange move(List<String> column, TableChange.ColumnPosition position) {
    return new ColumnChange.Move(
        column, position instanceof TableChange.After after ? after.column() : null);
  }
}
