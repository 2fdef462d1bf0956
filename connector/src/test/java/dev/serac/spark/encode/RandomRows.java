package dev.serac.spark.encode;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/** Seeded schemas, settings and rows. Each field has its own cardinality and share of nulls. */
public final class RandomRows {
  private static final List<Type> PRIMITIVES =
      List.of(
          Type.BOOLEAN,
          Type.INT,
          Type.LONG,
          Type.FLOAT,
          Type.DOUBLE,
          Type.DATE,
          Type.TIME,
          Type.TIMESTAMP,
          Type.TIMESTAMPTZ,
          Type.TIMESTAMP_NS,
          Type.STRING,
          Type.STRING,
          Type.STRING,
          Type.UUID,
          Type.BINARY,
          Type.VARIANT,
          new Type.Fixed(3),
          new Type.Decimal(7, 2),
          new Type.Decimal(15, 0),
          new Type.Decimal(30, 4));
  private static final double[] ODD_DOUBLES = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  private final Random random;
  private final Map<Integer, Shape> shapes = new HashMap<>();
  private int lastId;

  private record Shape(int cardinality, double nullShare, int style) {}

  public RandomRows(Random random) {
    this.random = random;
  }

  public Schema schema() {
    return Schema.of(fields(2 + random.nextInt(6), 2));
  }

  public Field optionalField() {
    return field("c" + (lastId + 1), 1).withRequired(false);
  }

  /** Limits so small that a few hundred rows cross all of them. */
  public Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    properties.put("write.parquet.page-row-limit", pick("1", "7", "32", "64", "100", "20000"));
    properties.put("write.parquet.page-size-bytes", pick("300", "1048576", "1048576"));
    properties.put("write.parquet.dict-size-bytes", pick("200", "2097152", "2097152"));
    properties.put("write.parquet.row-group-size-bytes", pick("8000", "134217728"));
    properties.put("write.parquet.page-version", pick("v1", "v1", "v2"));
    properties.put(
        "write.parquet.compression-codec",
        pick("zstd", "zstd", "uncompressed", "uncompressed", "snappy", "gzip", "lz4", "lz4_raw"));
    properties.put("write.metadata.metrics.default", "full");
    properties.put("write.parquet.bloom-filter-enabled.column.c1", pick("true", "false"));
    properties.put("write.parquet.bloom-filter-adaptive-enabled", pick("true", "false"));
    properties.put("write.parquet.bloom-filter-max-bytes", "4096");
    return properties;
  }

  public List<InternalRow> rows(Schema schema, int count) {
    return new ArrayList<>(IntStream.range(0, count).mapToObj(i -> row(schema)).toList());
  }

  public InternalRow row(Schema schema) {
    return struct(schema.columns());
  }

  @SafeVarargs
  public final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private List<Field> fields(int count, int depth) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      fields.add(field("c" + (lastId + 1), depth));
    }
    return fields;
  }

  private Field field(String name, int depth) {
    int id = ++lastId;
    Type type =
        switch (depth == 0 ? -1 : random.nextInt(10)) {
          case 0 -> new Type.Struct(fields(1 + random.nextInt(3), depth - 1));
          case 1 -> new Type.ListOf(field("element", depth - 1));
          case 2 ->
              new Type.MapOf(
                  Field.required(++lastId, "key", Type.STRING), field("value", depth - 1));
          default -> PRIMITIVES.get(random.nextInt(PRIMITIVES.size()));
        };
    return new Field(id, name, random.nextInt(4) == 0, type);
  }

  private InternalRow struct(List<Field> fields) {
    return new GenericInternalRow(fields.stream().map(this::value).toArray());
  }

  private GenericArrayData array(Field element, int length) {
    return new GenericArrayData(IntStream.range(0, length).mapToObj(i -> value(element)).toArray());
  }

  private Object value(Field field) {
    Shape shape =
        shapes.computeIfAbsent(
            field.id(),
            id ->
                new Shape(
                    pick(1, 3, 20, 20, 1_000_000),
                    pick(0.0, 0.0, 0.02, 0.5, 0.995),
                    random.nextInt(4)));
    if (!field.required() && random.nextDouble() < shape.nullShare) {
      return null;
    }
    List<Field> children = field.type().fields();
    int length = random.nextInt(4);
    return switch (field.type().kind()) {
      case STRUCT -> struct(children);
      case LIST -> array(children.get(0), length);
      case MAP ->
          new ArrayBasedMapData(array(children.get(0), length), array(children.get(1), length));
      default -> {
        // Rare values are the ones that die in a dictionary, and that set bounds.
        int choice = random.nextInt(40) == 0 ? random.nextInt() : random.nextInt(shape.cardinality);
        yield primitive(field.type(), new Random(choice * 0x9E3779B97F4A7C15L), shape.style);
      }
    };
  }

  private static Object primitive(Type type, Random source, int style) {
    return switch (type.kind()) {
      case BOOLEAN -> source.nextBoolean();
      case INT, DATE -> source.nextInt();
      case LONG, TIMESTAMP, TIMESTAMPTZ -> source.nextLong();
      case TIMESTAMP_NS -> source.nextLong() / 2000;
      case TIME -> source.nextLong(86_400_000_000L) * 1000;
      case FLOAT -> (float) number(source, style);
      case DOUBLE -> number(source, style);
      case DECIMAL -> {
        Type.Decimal decimal = (Type.Decimal) type;
        BigInteger unscaled = new BigInteger(source.nextInt(decimal.precision() * 3), source);
        yield Decimal.apply(
            new BigDecimal(source.nextBoolean() ? unscaled : unscaled.negate(), decimal.scale()),
            decimal.precision(),
            decimal.scale());
      }
      case STRING -> {
        String prefix = List.of("", "", "ё🧊", "é".repeat(45)).get(style);
        String digits = Long.toHexString(source.nextLong() | Long.MIN_VALUE);
        yield UTF8String.fromString(prefix + digits.substring(source.nextInt(17)));
      }
      case UUID -> UTF8String.fromString(new UUID(source.nextLong(), source.nextLong()).toString());
      case FIXED -> bytes(source, ((Type.Fixed) type).length());
      case BINARY -> bytes(source, source.nextInt(style == 0 ? 400 : 10));
      case VARIANT ->
          new VariantVal(new byte[] {12, (byte) source.nextInt()}, new byte[] {1, 0, 0});
      default -> throw new IllegalArgumentException(type.toString());
    };
  }

  private static double number(Random source, int style) {
    if (source.nextInt(4) == 0) {
      return ODD_DOUBLES[source.nextInt(List.of(1, 2, 2, ODD_DOUBLES.length).get(style))];
    }
    return style == 1 ? -source.nextDouble() : source.nextDouble();
  }

  private static byte[] bytes(Random source, int length) {
    byte[] bytes = new byte[length];
    source.nextBytes(bytes);
    return bytes;
  }
}
