package dev.serac.format.manifest;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A node of the Avro schema that a file was written with, reduced to what decoding needs. A union
 * with null is folded into its other branch: call {@link #isNull} first, then a read or a skip.
 */
final class AvroField {
  private static final int NO_ID = -1;
  private static final int MAX_DEPTH = 32;
  private static final int MAX_NODES = 200_000;
  private static final int REQUIRED = -1;

  /** Parsing a schema costs more than decoding a small manifest, and a table has few of them. */
  private static final Cache<String, AvroField> PARSED =
      CacheBuilder.newBuilder()
          .maximumWeight(4 << 20)
          .<String, AvroField>weigher((json, unused) -> json.length())
          .build();

  private final int id;
  private final String name;
  private final Schema.Type type;
  private final int nullBranch;
  private final int fixedSize;
  private final AvroField[] children;

  static AvroField parse(String json) {
    AvroField root = PARSED.getIfPresent(json);
    if (root == null) {
      Schema schema;
      try {
        // Some writers leave partition names as they are, although Avro forbids many of them.
        schema =
            new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(json);
      } catch (RuntimeException e) {
        throw new MalformedAvroException("its Avro schema is not valid", e);
      }
      root = new AvroField(NO_ID, "record", schema, 0, new int[] {MAX_NODES});
      PARSED.put(json, root);
    }
    return root;
  }

  private AvroField(int id, String name, Schema declared, int depth, int[] nodesLeft) {
    if (depth > MAX_DEPTH || --nodesLeft[0] < 0) {
      throw new MalformedAvroException("its Avro schema is too large or too deeply nested");
    }
    boolean optional =
        declared.isUnion() && declared.getTypes().size() == 2 && declared.isNullable();
    this.nullBranch =
        !optional ? REQUIRED : declared.getTypes().get(0).getType() == Schema.Type.NULL ? 0 : 1;
    Schema schema = optional ? declared.getTypes().get(1 - nullBranch) : declared;
    this.id = id;
    this.name = name;
    this.type = schema.getType();
    this.fixedSize = type == Schema.Type.FIXED ? schema.getFixedSize() : 0;
    Function<Schema, AvroField> unnamed =
        child -> new AvroField(NO_ID, name, child, depth + 1, nodesLeft);
    List<AvroField> nested =
        switch (type) {
          case RECORD ->
              schema.getFields().stream()
                  .map(f -> new AvroField(idOf(f), f.name(), f.schema(), depth + 1, nodesLeft))
                  .toList();
          case ARRAY -> List.of(unnamed.apply(schema.getElementType()));
          case MAP -> List.of(unnamed.apply(schema.getValueType()));
          case UNION -> schema.getTypes().stream().map(unnamed).toList();
          default -> List.of();
        };
    this.children = nested.toArray(AvroField[]::new);
  }

  static int idOf(Schema.Field field) {
    return field.getObjectProp("field-id") instanceof Number id ? id.intValue() : NO_ID;
  }

  int id() {
    return id;
  }

  Schema.Type type() {
    return type;
  }

  /** The fields of a record, in the order of their bytes. The array is shared: do not change it. */
  AvroField[] fields() {
    expect(type == Schema.Type.RECORD);
    return children;
  }

  AvroField element() {
    expect(type == Schema.Type.ARRAY);
    return children[0];
  }

  /** The field of this record with an id that every version of the format requires. */
  AvroField requiredField(int fieldId) {
    for (AvroField field : fields()) {
      if (field.id == fieldId) {
        return field;
      }
    }
    throw new MalformedAvroException("its records lack the required field " + fieldId);
  }

  /** Reads the branch of an optional value. */
  boolean isNull(AvroInput in) {
    if (nullBranch == REQUIRED) {
      return type == Schema.Type.NULL;
    }
    long branch = in.readLong();
    expect(branch == 0 || branch == 1);
    return branch == nullBranch;
  }

  boolean readBoolean(AvroInput in) {
    expect(type == Schema.Type.BOOLEAN);
    return in.readBoolean();
  }

  /** Writers disagree on int and long, which Avro encodes alike. */
  long readLong(AvroInput in) {
    expect(type == Schema.Type.LONG || type == Schema.Type.INT);
    return in.readLong();
  }

  int readInt(AvroInput in) {
    long value = readLong(in);
    expect(value == (int) value);
    return (int) value;
  }

  /** Reads an int that stands for one of these constants. */
  <T> T readCode(AvroInput in, T[] constants) {
    int code = readInt(in);
    expect(code >= 0 && code < constants.length);
    return constants[code];
  }

  float readFloat(AvroInput in) {
    expect(type == Schema.Type.FLOAT);
    return in.readFloat();
  }

  double readDouble(AvroInput in) {
    if (type == Schema.Type.FLOAT) {
      return in.readFloat();
    }
    expect(type == Schema.Type.DOUBLE);
    return in.readDouble();
  }

  String readString(AvroInput in) {
    expect(type == Schema.Type.STRING || type == Schema.Type.BYTES);
    return in.readString();
  }

  byte[] readBytes(AvroInput in) {
    if (type == Schema.Type.FIXED) {
      return in.readFixed(fixedSize);
    }
    expect(type == Schema.Type.BYTES || type == Schema.Type.STRING);
    return in.readBytes();
  }

  /** Runs {@code readItem} at each item of this array that is not null. */
  void forEachItem(AvroInput in, Runnable readItem) {
    AvroField element = element();
    for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
      for (int i = 0; i < count; i++) {
        if (!element.isNull(in)) {
          readItem.run();
        }
      }
    }
  }

  void skip(AvroInput in) {
    switch (type) {
      case NULL -> {}
      case BOOLEAN -> in.skip(1);
      case INT, LONG, ENUM -> in.readLong();
      case FLOAT -> in.skip(Float.BYTES);
      case DOUBLE -> in.skip(Double.BYTES);
      case FIXED -> in.skip(fixedSize);
      case STRING, BYTES -> in.skip(in.readLength());
      case ARRAY, MAP -> skipItems(in);
      case RECORD -> {
        for (AvroField field : children) {
          field.skipOptional(in);
        }
      }
      case UNION -> {
        long branch = in.readLong();
        expect(branch >= 0 && branch < children.length);
        children[(int) branch].skip(in);
      }
    }
  }

  private void skipOptional(AvroInput in) {
    if (!isNull(in)) {
      skip(in);
    }
  }

  private void skipItems(AvroInput in) {
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.skip(in.readLength());
        continue;
      }
      expect(count <= in.remaining());
      for (long i = 0; i < count; i++) {
        if (type == Schema.Type.MAP) {
          in.skip(in.readLength());
        }
        children[0].skipOptional(in);
      }
    }
  }

  <T> T present(@Nullable T value) {
    if (value == null) {
      throw new MalformedAvroException("a required field of its " + name + " is missing");
    }
    return value;
  }

  void expect(boolean condition) {
    if (!condition) {
      throw new MalformedAvroException("its field " + name + " has an unexpected type or value");
    }
  }
}
