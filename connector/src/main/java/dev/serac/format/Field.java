package dev.serac.format;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a part of a nested one.
 *
 * @param initialDefault what rows that were written before the field existed hold, as one of {@link
 *     Values}; for a struct, list or map, a serializable {@code Map} by field id, {@code List} or
 *     {@code Map} of them
 * @param writeDefault what a writer stores where the user gives no value
 */
public record Field(
    int id,
    String name,
    boolean required,
    Type type,
    @Nullable String doc,
    @Nullable Object initialDefault,
    @Nullable Object writeDefault)
    implements Serializable {

  public Field(int id, String name, boolean required, Type type) {
    this(id, name, required, type, null, null, null);
  }

  public static Field required(int id, String name, Type type) {
    return new Field(id, name, true, type);
  }

  public static Field optional(int id, String name, Type type) {
    return new Field(id, name, false, type);
  }

  public Field withId(int newId) {
    return new Field(newId, name, required, type, doc, initialDefault, writeDefault);
  }

  public Field withName(String newName) {
    return new Field(id, newName, required, type, doc, initialDefault, writeDefault);
  }

  public Field withRequired(boolean nowRequired) {
    return new Field(id, name, nowRequired, type, doc, initialDefault, writeDefault);
  }

  public Field withType(Type newType) {
    return new Field(id, name, required, newType, doc, initialDefault, writeDefault);
  }

  public Field withDoc(@Nullable String newDoc) {
    return new Field(id, name, required, type, newDoc, initialDefault, writeDefault);
  }

  public Field withDefaults(@Nullable Object initial, @Nullable Object write) {
    return new Field(id, name, required, type, doc, initial, write);
  }

  @Override
  public String toString() {
    return id + ": " + name + ": " + (required ? "required " : "optional ") + type;
  }
}
