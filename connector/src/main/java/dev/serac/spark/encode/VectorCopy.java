package dev.serac.spark.encode;

import dev.serac.format.Type;
import dev.serac.parquet.column.BinaryVector;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.Vector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Copies values that need no conversion from Spark's vectors to the encoder's. Each type has a loop
 * of its own, so that each is compiled for the vectors that it meets.
 */
final class VectorCopy {
  private VectorCopy() {}

  static boolean knows(Type type) {
    return switch (type.kind()) {
      case INT, DATE, LONG, TIMESTAMP, TIMESTAMPTZ, FLOAT, DOUBLE, STRING, BINARY -> true;
      default -> false;
    };
  }

  /** Copies from a row up to the first null or to {@code to}, and returns where it stopped. */
  static int upToNull(Type.Kind kind, ColumnVector source, int from, int to, Vector target) {
    int end = firstNull(source, from, to);
    switch (kind) {
      case INT, DATE -> copyInts(source, from, end, (NumberVector) target);
      case LONG, TIMESTAMP, TIMESTAMPTZ -> copyLongs(source, from, end, (NumberVector) target);
      case FLOAT -> copyFloats(source, from, end, (NumberVector) target);
      case DOUBLE -> copyDoubles(source, from, end, (NumberVector) target);
      default -> {
        if (source instanceof OnHeapColumnVector onHeap && !onHeap.hasDictionary()) {
          copySlices(onHeap, from, end, (BinaryVector) target);
        } else if (source instanceof OnHeapColumnVector || kind == Type.Kind.BINARY) {
          copyBinaries(source, from, end, (BinaryVector) target);
        } else {
          copyStrings(source, from, end, (BinaryVector) target);
        }
      }
    }
    return end;
  }

  /** Asking any other vector whether it has nulls may be no cheaper than looking. */
  private static int firstNull(ColumnVector source, int from, int to) {
    if (source instanceof OnHeapColumnVector && !source.hasNull()) {
      return to;
    }
    int row = from;
    while (row < to && !source.isNullAt(row)) {
      row++;
    }
    return row;
  }

  private static void copyInts(ColumnVector source, int from, int to, NumberVector target) {
    for (int row = from; row < to; row++) {
      target.add(source.getInt(row));
    }
  }

  private static void copyLongs(ColumnVector source, int from, int to, NumberVector target) {
    for (int row = from; row < to; row++) {
      target.add(source.getLong(row));
    }
  }

  private static void copyFloats(ColumnVector source, int from, int to, NumberVector target) {
    for (int row = from; row < to; row++) {
      target.add(Float.floatToRawIntBits(source.getFloat(row)));
    }
  }

  private static void copyDoubles(ColumnVector source, int from, int to, NumberVector target) {
    for (int row = from; row < to; row++) {
      target.add(Double.doubleToRawLongBits(source.getDouble(row)));
    }
  }

  private static void copySlices(OnHeapColumnVector source, int from, int to, BinaryVector target) {
    byte[] bytes = source.arrayData().getByteBuffer(0, 0).array();
    for (int row = from; row < to; row++) {
      target.add(bytes, source.getArrayOffset(row), source.getArrayLength(row));
    }
  }

  private static void copyBinaries(ColumnVector source, int from, int to, BinaryVector target) {
    for (int row = from; row < to; row++) {
      target.add(source.getBinary(row));
    }
  }

  private static void copyStrings(ColumnVector source, int from, int to, BinaryVector target) {
    for (int row = from; row < to; row++) {
      UTF8String text = source.getUTF8String(row);
      int at = target.allocate(text.numBytes());
      text.writeToMemory(target.array(), Platform.BYTE_ARRAY_OFFSET + (long) at);
    }
  }
}
