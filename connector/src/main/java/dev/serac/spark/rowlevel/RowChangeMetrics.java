package dev.serac.spark.rowlevel;

import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** What the Spark UI shows of a row-level write. Spark makes each metric from its class's name. */
public final class RowChangeMetrics {
  private RowChangeMetrics() {}

  static Sum[] all() {
    return new Sum[] {
      new FilesReplaced(),
      new FilesMasked(),
      new FilesNotSpliced(),
      new RowsCopied(),
      new BytesCopied(),
      new BytesEncoded()
    };
  }

  static CustomTaskMetric[] of(TaskChanges changes) {
    return Arrays.stream(all())
        .map(metric -> new Value(metric.name(), metric.value.applyAsLong(changes)))
        .toArray(CustomTaskMetric[]::new);
  }

  private record Value(String name, long value) implements CustomTaskMetric {}

  abstract static class Sum extends CustomSumMetric {
    private final String description;
    private final ToLongFunction<TaskChanges> value;

    Sum(String description, ToLongFunction<TaskChanges> value) {
      this.description = description;
      this.value = value;
    }

    @Override
    public String name() {
      return getClass().getSimpleName();
    }

    @Override
    public String description() {
      return description;
    }
  }

  public static final class FilesReplaced extends Sum {
    public FilesReplaced() {
      super("data files replaced", changes -> changes.replaced.size());
    }
  }

  public static final class FilesMasked extends Sum {
    public FilesMasked() {
      super("data files masked", changes -> changes.masked.size());
    }
  }

  public static final class FilesNotSpliced extends Sum {
    public FilesNotSpliced() {
      super(
          "data files not spliced (the snapshot's summary says why)",
          changes -> changes.fallbacks.values().stream().mapToLong(Integer::longValue).sum());
    }
  }

  public static final class RowsCopied extends Sum {
    public RowsCopied() {
      super("unchanged rows copied", changes -> changes.rows.copied());
    }
  }

  public static final class BytesCopied extends Sum {
    public BytesCopied() {
      super("bytes copied", changes -> changes.bytesCopied);
    }
  }

  public static final class BytesEncoded extends Sum {
    public BytesEncoded() {
      super("bytes encoded", changes -> changes.bytesEncoded);
    }
  }
}
