package dev.serac.spark.avro;

import dev.serac.format.Bytes;
import dev.serac.format.Type;
import dev.serac.spark.encode.FieldValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.VariantVal;

/** Encodes rows in the schema that {@link AvroSchemas} gives. */
record AvroEncoder(FieldValues root) implements DatumWriter<InternalRow> {
  @Override
  public void setSchema(Schema schema) {}

  @Override
  public void write(InternalRow row, Encoder out) throws IOException {
    writeValue(root, row, out);
  }

  /** Two's complement, extended to the type's length. */
  static byte[] fixed(Type.Decimal type, BigDecimal value) {
    byte[] minimal = value.unscaledValue().toByteArray();
    byte[] fixed = new byte[type.fixedLength()];
    Arrays.fill(fixed, (byte) (value.signum() >> 1));
    System.arraycopy(minimal, 0, fixed, fixed.length - minimal.length, minimal.length);
    return fixed;
  }

  private static void writeField(
      FieldValues field, SpecializedGetters parent, int ordinal, Encoder out) throws IOException {
    Object value = field.take(parent, ordinal);
    if (AvroSchemas.isUnion(field.field())) {
      out.writeIndex(value == null ? 0 : 1);
    }
    if (value != null) {
      writeValue(field, value, out);
    }
  }

  private static void writeValue(FieldValues field, Object value, Encoder out) throws IOException {
    Type type = field.field().type();
    List<FieldValues> parts = field.children();
    switch (type.kind()) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case INT, DATE -> out.writeInt((Integer) value);
      case LONG, TIME, TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          out.writeLong((Long) value);
      case FLOAT -> out.writeFloat((Float) value);
      case DOUBLE -> out.writeDouble((Double) value);
      case DECIMAL -> out.writeFixed(fixed((Type.Decimal) type, (BigDecimal) value));
      // A string's encoding is that of its bytes.
      case STRING, BINARY, GEOMETRY, GEOGRAPHY -> out.writeBytes(((Bytes) value).array());
      case UUID, FIXED -> out.writeFixed(((Bytes) value).array());
      case VARIANT -> {
        out.writeBytes(((VariantVal) value).getMetadata());
        out.writeBytes(((VariantVal) value).getValue());
      }
      case STRUCT -> {
        for (int i = 0; i < parts.size(); i++) {
          writeField(parts.get(i), (InternalRow) value, i, out);
        }
      }
      case LIST -> writeEntries(parts, out, (ArrayData) value);
      case MAP ->
          writeEntries(parts, out, ((MapData) value).keyArray(), ((MapData) value).valueArray());
      case UNKNOWN -> out.writeNull();
    }
  }

  private static void writeEntries(List<FieldValues> parts, Encoder out, ArrayData... arrays)
      throws IOException {
    int count = arrays[0].numElements();
    out.writeArrayStart();
    out.setItemCount(count);
    for (int entry = 0; entry < count; entry++) {
      out.startItem();
      for (int part = 0; part < arrays.length; part++) {
        writeField(parts.get(part), arrays[part], entry, out);
      }
    }
    out.writeArrayEnd();
  }
}
