package dev.serac.spark.rowlevel;

import dev.serac.parquet.splice.Fallback;
import java.util.Arrays;
import java.util.List;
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
      new WhyNotSpliced(),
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
      super("data files not spliced", changes -> changes.cost.fallbacks().size());
    }
  }

  /** A metric is a number, so this one has a bit for each kind of reason. */
  public static final class WhyNotSpliced extends Sum {
    public WhyNotSpliced() {
      super(
          "not spliced because",
          changes ->
              changes.cost.fallbacks().elementSet().stream()
                  .mapToLong(reason -> bit(reason.kind()))
                  .distinct()
                  .sum());
    }

    @Override
    public String aggregateTaskMetrics(long[] values) {
      List<String> reasons =
          Arrays.stream(Fallback.Kind.values())
              .filter(kind -> Arrays.stream(values).anyMatch(bits -> (bits & bit(kind)) != 0))
              .map(Fallback.Kind::description)
              .toList();
      return reasons.isEmpty() ? "-" : String.join("; ", reasons);
    }

    private static long bit(Fallback.Kind kind) {
      return 1L << kind.ordinal();
    }
  }

  public static final class RowsCopied extends Sum {
    public RowsCopied() {
      super("unchanged rows copied", changes -> changes.rows.copied());
    }
  }

  public static final class BytesCopied extends Sum {
    public BytesCopied() {
      super("bytes copied", changes -> changes.cost.bytesCopied());
    }
  }

  public static final class BytesEncoded extends Sum {
    public BytesEncoded() {
      super("bytes encoded", changes -> changes.cost.bytesEncoded());
    }
  }
}
