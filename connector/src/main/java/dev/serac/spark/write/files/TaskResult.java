package dev.serac.spark.write.files;

import dev.serac.spark.session.Serialized;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.jspecify.annotations.Nullable;

/** What a writing task tells the driver. */
public final class TaskResult implements WriterCommitMessage {
  private static final long serialVersionUID = 1L;

  private final Serialized<?> value;

  public TaskResult(Serializable value) {
    this.value = new Serialized<>(value);
  }

  /** The values of the tasks that finished. */
  public static <T> List<T> all(@Nullable WriterCommitMessage[] messages, Class<T> type) {
    return Arrays.stream(messages)
        .filter(Objects::nonNull)
        .map(message -> type.cast(((TaskResult) message).value.value()))
        .toList();
  }
}
