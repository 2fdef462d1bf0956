package dev.serac.commit.evolve;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.error.Spelling;
import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;

final class EvolveErrors {
  private EvolveErrors() {}

  static SeracException columnNotFound(List<String> column, Schema schema) {
    String name = String.join(".", column);
    List<String> known = schema.fieldIds().stream().map(schema::fullName).toList();
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Cannot find column %s: the table has no such field. %s"
            .formatted(
                name,
                Spelling.nearest(name, known)
                    .map(nearest -> "Did you mean " + nearest + "?")
                    .orElse("DESCRIBE TABLE lists its columns.")));
  }

  static SeracException columnExists(String column) {
    return refused("Cannot use the name %s: that column already exists. Choose another.", column);
  }

  static SeracException notAStruct(String parent) {
    return refused(
        "Cannot add, drop, rename or move a field of %s, which is not a struct. For a struct in"
            + " an array or a map, go through its element or value.",
        parent);
  }

  static SeracException mapKey(String column) {
    return refused(
        "Cannot alter %s: it is part of a map's key, and changed keys could collide. Add a new"
            + " map column and fill it.",
        column);
  }

  static SeracException requiredWithoutDefault(String column) {
    return refused(
        "Cannot add required column %s: existing rows have no value for it. Leave out NOT NULL"
            + " or, on format version 3, give it a DEFAULT.",
        column);
  }

  static SeracException cannotRequire(String column) {
    return refused(
        "Cannot make column %s required: existing rows may hold nulls. Create a table with NOT"
            + " NULL and copy the rows.",
        column);
  }

  static SeracException droppedAndAdded(String column) {
    return refused(
        "Cannot drop and add column %s in one statement: it would lose all its values. Use ADD,"
            + " DROP and ALTER COLUMN for the columns that change.",
        column);
  }

  static SeracException cannotWiden(String column, Type from, Type to) {
    return refused(
        "Cannot change column type of %s from %s to %s: existing files could be misread. Only int"
            + " to long, float to double and a decimal to more digits of the same scale are safe."
            + " Cast the values, or add a new column and fill it.",
        column, from, to);
  }

  static SeracException emptyStruct(String column) {
    return refused(
        "Cannot leave %s without fields: data files cannot hold that. Add a field first, or drop"
            + " the whole of it.",
        column.isEmpty() ? "a table" : "the struct " + column);
  }

  static SeracException partitionSource(String column, PartitionField field) {
    return refused(
        "Cannot drop column %s: it is the source of the partition field %s. Run ALTER TABLE ..."
            + " DROP PARTITION FIELD first.",
        column, field.name());
  }

  static SeracException sortSource(String column) {
    return refused(
        "Cannot drop column %s: the table's sort order uses it. Change that first with ALTER"
            + " TABLE ... WRITE ORDERED BY or WRITE UNORDERED.",
        column);
  }

  static SeracException identifierInUse(String verb, String column) {
    return refused(
        "Cannot %s %s: it is or holds an identifier field, which must stay required. Run ALTER"
            + " TABLE ... DROP IDENTIFIER FIELDS first.",
        verb, column);
  }

  static SeracException badIdentifier(String column, String reason) {
    return refused(
        "Cannot add field %s as an identifier field: %s. Choose required (NOT NULL) columns of"
            + " a primitive type other than float and double.",
        column, reason);
  }

  static SeracException notAnIdentifier(String column) {
    return refused(
        "Cannot drop identifier field %s: it is not one. The property identifier-fields lists"
            + " them.",
        column);
  }

  static SeracException needsVersion3(String column, String what, int formatVersion) {
    return refused(
        "Invalid schema for v%d: %s of column %s is not supported until v3. Set the table"
            + " property 'format-version' = '3' first.",
        formatVersion, what, column);
  }

  static SeracException untypedColumn(String column, int formatVersion) {
    return refused(
        "Invalid schema for v%d: column %s holds only NULL, and the type unknown is not"
            + " supported until v3. Give it a type, as in CAST(NULL AS STRING).",
        formatVersion, column);
  }

  static SeracException requiredUnknown(String column) {
    return refused("Cannot require column %s, which can only be NULL. Give it a type.", column);
  }

  static SeracException badDefault(String column, Field field) {
    return refused(
        "Cannot give column %s a default value: other engines read only NULL as the default of"
            + " %s. Leave the DEFAULT out.",
        column, field.type());
  }

  static SeracException badSource(Term term, String reason) {
    return refused(
        "Cannot partition or sort by %s: %s. Choose another column or transform.", term, reason);
  }

  static SeracException duplicatePartitionField(Term term, PartitionField existing) {
    return refused(
        "Cannot add duplicate partition field %s: the table already has it, as %s.",
        term, existing.name());
  }

  static SeracException redundantPartitionField(Term term) {
    return refused(
        "Cannot add redundant partition field %s: the column already has a time transform. Keep"
            + " only the finer one.",
        term);
  }

  static SeracException partitionFieldNotFound(Term term, List<String> names) {
    return refused(
        "Cannot find partition field to remove: %s. The table's partition fields are %s.",
        term, names);
  }

  static SeracException partitionNameTaken(String name) {
    return refused(
        "Cannot name a partition field %s: a column or another partition field"
            + " already has that name. Choose another with AS.",
        name);
  }

  static SeracException namedLikePartitionField(String column) {
    return refused(
        "Cannot name a column %s: a partition field of another column has or had that name, and"
            + " other engines could not open the table. Choose another name.",
        column);
  }

  static SeracException downgrade(int current, int wanted) {
    return refused(
        "Cannot downgrade a v%d table to v%d. Copy its rows into a new table of that version.",
        current, wanted);
  }

  static SeracException settingOfMissingColumn(String key, String column) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Invalid property %s: could not find column %s. Name it exactly as the table does."
            .formatted(key, column));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static SeracException refused(String message, Object... values) {
    return new SeracException(ErrorCode.INVALID_CHANGE, message.formatted(values));
  }
}
