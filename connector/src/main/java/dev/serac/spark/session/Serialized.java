package dev.serac.spark.session;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value in Java's serialized form, for broadcasts and task results: those go through {@code
 * spark.serializer}, and Spark's Kryo cannot handle records.
 */
public final class Serialized<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;
  private transient volatile @Nullable T value;

  public Serialized(T value) {
    this.bytes = SerializationUtils.serialize(value);
    this.value = value;
  }

  public int sizeBytes() {
    return bytes.length;
  }

  @SuppressWarnings("unchecked")
  public T value() {
    T known = value;
    if (known == null) {
      try (ObjectInputStream in =
          new ClassLoaderObjectInputStream(
              Serialized.class.getClassLoader(), new ByteArrayInputStream(bytes))) {
        known = (T) in.readObject();
      } catch (IOException | ClassNotFoundException e) {
        throw new IllegalStateException("Driver and executors must run the same Serac jar", e);
      }
      value = known;
    }
    return known;
  }
}
