package dev.serac.format;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A column's type. A primitive's {@code toString} is its name in the specification. */
@SuppressWarnings("ClassInitializationDeadlock") // See SimpleType.writeReplace.
public sealed interface Type extends Serializable
    permits SimpleType,
        Type.Decimal,
        Type.Fixed,
        Type.Geometry,
        Type.Geography,
        Type.Struct,
        Type.ListOf,
        Type.MapOf {
  Type UNKNOWN = new SimpleType(Kind.UNKNOWN);
  Type BOOLEAN = new SimpleType(Kind.BOOLEAN);
  Type INT = new SimpleType(Kind.INT);
  Type LONG = new SimpleType(Kind.LONG);
  Type FLOAT = new SimpleType(Kind.FLOAT);
  Type DOUBLE = new SimpleType(Kind.DOUBLE);
  Type DATE = new SimpleType(Kind.DATE);
  Type TIME = new SimpleType(Kind.TIME);
  Type TIMESTAMP = new SimpleType(Kind.TIMESTAMP);
  Type TIMESTAMPTZ = new SimpleType(Kind.TIMESTAMPTZ);
  Type TIMESTAMP_NS = new SimpleType(Kind.TIMESTAMP_NS);
  Type TIMESTAMPTZ_NS = new SimpleType(Kind.TIMESTAMPTZ_NS);
  Type STRING = new SimpleType(Kind.STRING);
  Type UUID = new SimpleType(Kind.UUID);
  Type BINARY = new SimpleType(Kind.BINARY);
  Type VARIANT = new SimpleType(Kind.VARIANT);

  /** All the types that have no parameters. */
  List<Type> SIMPLE =
      List.of(
          UNKNOWN,
          BOOLEAN,
          INT,
          LONG,
          FLOAT,
          DOUBLE,
          DATE,
          TIME,
          TIMESTAMP,
          TIMESTAMPTZ,
          TIMESTAMP_NS,
          TIMESTAMPTZ_NS,
          STRING,
          UUID,
          BINARY,
          VARIANT);

  /** A type without its parameters, to switch on. */
  enum Kind {
    UNKNOWN,
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    TIMESTAMP_NS,
    TIMESTAMPTZ_NS,
    STRING,
    UUID,
    FIXED,
    BINARY,
    VARIANT,
    GEOMETRY,
    GEOGRAPHY,
    STRUCT,
    LIST,
    MAP
  }

  Kind kind();

  /** A struct's fields, a list's element, or a map's key and value. Empty for other types. */
  default List<Field> fields() {
    return List.of();
  }

  default boolean isNested() {
    return kind() == Kind.STRUCT || kind() == Kind.LIST || kind() == Kind.MAP;
  }

  default boolean isFloatingPoint() {
    return kind() == Kind.FLOAT || kind() == Kind.DOUBLE;
  }

  /** The oldest format version whose tables may have a column of this type. */
  default int firstFormatVersion() {
    return switch (kind()) {
      case UNKNOWN, TIMESTAMP_NS, TIMESTAMPTZ_NS, VARIANT, GEOMETRY, GEOGRAPHY -> 3;
      default -> 1;
    };
  }

  record Decimal(int precision, int scale) implements Type {
    public Decimal {
      if (precision < 1 || precision > 38) {
        throw new IllegalArgumentException("A decimal has 1 to 38 digits, not " + precision);
      }
    }

    @Override
    public Kind kind() {
      return Kind.DECIMAL;
    }

    /** The fewest bytes of two's complement that hold every unscaled value. */
    public int fixedLength() {
      return java.math.BigInteger.TEN.pow(precision).bitLength() / 8 + 1;
    }

    @Override
    public String toString() {
      return "decimal(" + precision + ", " + scale + ")";
    }
  }

  record Fixed(int length) implements Type {
    @Override
    public Kind kind() {
      return Kind.FIXED;
    }

    @Override
    public String toString() {
      return "fixed[" + length + "]";
    }
  }

  record Geometry(String crs) implements Type {
    public static final String DEFAULT_CRS = "OGC:CRS84";

    @Override
    public Kind kind() {
      return Kind.GEOMETRY;
    }

    @Override
    public String toString() {
      return "geometry(" + crs + ")";
    }
  }

  record Geography(String crs, String algorithm) implements Type {
    public static final String DEFAULT_ALGORITHM = "spherical";

    @Override
    public Kind kind() {
      return Kind.GEOGRAPHY;
    }

    @Override
    public String toString() {
      return "geography(" + crs + ", " + algorithm + ")";
    }
  }

  record Struct(List<Field> fields) implements Type {
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public Kind kind() {
      return Kind.STRUCT;
    }

    /** The field of exactly this name, else the only one that differs in letter case alone. */
    public Optional<Field> field(String name) {
      List<Field> alike = fields.stream().filter(f -> f.name().equalsIgnoreCase(name)).toList();
      return alike.stream().filter(f -> alike.size() == 1 || f.name().equals(name)).findFirst();
    }

    @Override
    public String toString() {
      return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "struct<", ">"));
    }
  }

  /** The element is a field named {@code element}. */
  record ListOf(Field element) implements Type {
    public ListOf(int elementId, boolean elementRequired, Type elementType) {
      this(new Field(elementId, "element", elementRequired, elementType));
    }

    @Override
    public Kind kind() {
      return Kind.LIST;
    }

    @Override
    public List<Field> fields() {
      return List.of(element);
    }

    @Override
    public String toString() {
      return "list<" + element.type() + ">";
    }
  }

  /** The key and the value are fields named {@code key} and {@code value}. */
  record MapOf(Field key, Field value) implements Type {
    public MapOf(int keyId, Type keyType, int valueId, boolean valueRequired, Type valueType) {
      this(
          Field.required(keyId, "key", keyType),
          new Field(valueId, "value", valueRequired, valueType));
    }

    @Override
    public Kind kind() {
      return Kind.MAP;
    }

    @Override
    public List<Field> fields() {
      return List.of(key, value);
    }

    @Override
    public String toString() {
      return "map<" + key.type() + ", " + value.type() + ">";
    }
  }
}
