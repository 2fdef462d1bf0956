package dev.serac.spark.read.deletes;

import dev.serac.format.Type;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.vector.FieldVectors;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Writes the key of a row as bytes that are equal exactly when the keys are, nulls included. A
 * {@link UTF8String} holds them, since it compares and hashes a slice of an array without copying
 * it.
 */
final class KeyEncoder {
  private final ColumnVector[] columns;
  private final Type[] types;
  private ByteBuffer buffer = ByteBuffer.allocate(64);

  KeyEncoder(FieldVectors batch, List<Integer> fieldIds) {
    this.columns = fieldIds.stream().map(batch::field).toArray(ColumnVector[]::new);
    this.types =
        fieldIds.stream()
            .map(id -> batch.schema().field(id).orElseThrow().type())
            .toArray(Type[]::new);
  }

  /** Valid until the next call. */
  UTF8String key(int row) {
    buffer.clear();
    for (int i = 0; i < columns.length; i++) {
      reserve(1 + Long.BYTES);
      boolean isNull = columns[i].isNullAt(row);
      buffer.put((byte) (isNull ? 0 : 1));
      if (!isNull) {
        put(columns[i], types[i], row);
      }
    }
    return UTF8String.fromBytes(buffer.array(), 0, buffer.position());
  }

  private void put(ColumnVector column, Type type, int row) {
    switch (type.kind()) {
      case BOOLEAN -> buffer.put((byte) (column.getBoolean(row) ? 1 : 0));
      case INT, DATE -> buffer.putInt(column.getInt(row));
      case LONG, TIME, TIMESTAMP, TIMESTAMPTZ -> buffer.putLong(column.getLong(row));
      case FLOAT -> buffer.putInt(Float.floatToIntBits(column.getFloat(row)));
      case DOUBLE -> buffer.putLong(Double.doubleToLongBits(column.getDouble(row)));
      case STRING, UUID -> putBytes(column.getUTF8String(row).getBytes());
      case FIXED, BINARY -> putBytes(column.getBinary(row));
      case DECIMAL -> {
        Type.Decimal decimal = (Type.Decimal) type;
        putBytes(
            column
                .getDecimal(row, decimal.precision(), decimal.scale())
                .toJavaBigDecimal()
                .unscaledValue()
                .toByteArray());
      }
      default ->
          throw FileErrors.unsupported(
              "An equality delete has a key of type "
                  + type
                  + ", which the format does not allow."
                  + " Compact the table with the engine that wrote it.");
    }
  }

  private void putBytes(byte[] bytes) {
    reserve(Integer.BYTES + bytes.length);
    buffer.putInt(bytes.length).put(bytes);
  }

  private void reserve(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * (buffer.position() + bytes)).put(buffer.flip());
    }
  }
}
