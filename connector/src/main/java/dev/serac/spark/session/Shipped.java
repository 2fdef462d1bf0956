package dev.serac.spark.session;

import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A value that tasks need: a small one travels inside each task, a large one by broadcast. */
public final class Shipped<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int INLINE_BYTES = 16 * 1024;

  private final @Nullable Serialized<T> inline;
  private final @Nullable Broadcast<Serialized<T>> broadcast;

  public Shipped(T value) {
    Serialized<T> serialized = new Serialized<>(value);
    boolean small = serialized.sizeBytes() <= INLINE_BYTES;
    inline = small ? serialized : null;
    broadcast =
        small
            ? null
            : JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext())
                .broadcast(serialized);
  }

  public T value() {
    return (inline != null ? inline : Objects.requireNonNull(broadcast).value()).value();
  }
}
