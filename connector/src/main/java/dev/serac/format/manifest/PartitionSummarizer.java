package dev.serac.format.manifest;

import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestFile.FieldSummary;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Gathers the summary of one partition field over the entries of a manifest. */
final class PartitionSummarizer {
  private Type type;
  private boolean containsNull;
  private boolean containsNan;
  private @Nullable Object lower;
  private @Nullable Object upper;

  PartitionSummarizer(Type type) {
    this.type = type;
  }

  /** The declared type or, where that is unknown, the one of the values seen. */
  Type type() {
    return type;
  }

  /** Returns the value as the field's type has it: the column may have been widened since. */
  @Nullable Object add(@Nullable Object written) {
    if (written == null) {
      containsNull = true;
      return null;
    }
    if (type.kind() == Type.Kind.UNKNOWN) {
      type = PartitionCodec.typeOfStored(written);
    }
    Object value = Values.widen(type, written);
    if (type.isFloatingPoint() && Double.isNaN(((Number) value).doubleValue())) {
      containsNan = true;
      return value;
    }
    // Unlike Spark's order, that of bounds has -0.0 below 0.0.
    Comparator<Object> order =
        type.isFloatingPoint()
            ? Comparator.comparingDouble(number -> ((Number) number).doubleValue())
            : Values.order(type);
    if (lower == null || order.compare(value, lower) < 0) {
      lower = value;
    }
    if (upper == null || order.compare(value, upper) > 0) {
      upper = value;
    }
    return value;
  }

  /** Engines disagree on whether UUIDs are signed, so a range of them could mislead some. */
  boolean isSafeForEveryReader() {
    return type.kind() != Type.Kind.UUID || lower == null || lower.equals(upper);
  }

  FieldSummary summary() {
    return new FieldSummary(
        containsNull,
        containsNan,
        lower == null ? null : Values.toBytes(type, lower),
        upper == null ? null : Values.toBytes(type, upper));
  }
}
