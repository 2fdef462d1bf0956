package dev.serac.parquet;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.column.schema.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TStruct;

/**
 * The annotations of variant, geometry, geography and unknown columns. Spark 4.0 comes with
 * parquet-mr 1.15, which can neither write nor read them. Files get them on every version.
 */
public final class NewerAnnotations {
  private static final boolean KNOWN = LogicalType._Fields.findByName("VARIANT") != null;
  private static final byte VARIANT_VERSION = 1;

  private NewerAnnotations() {}

  /** Removes from a footer's schema the annotations that this parquet-mr would fail on. */
  public static void dropUnknown(List<SchemaElement> elements) {
    for (SchemaElement element : elements) {
      if (element.isSetLogicalType() && !element.logicalType.isSet()) {
        element.unsetLogicalType();
      }
    }
  }

  /** Null where parquet-mr lacks it: then {@link #complete} adds it to the footer. */
  static @Nullable LogicalTypeAnnotation of(Type type) {
    return KNOWN ? Since41.of(type) : null;
  }

  static LogicalType variant() {
    return new Spelled(Type.VARIANT);
  }

  static void complete(List<SchemaElement> elements, Schema schema) {
    for (SchemaElement element : KNOWN ? List.<SchemaElement>of() : elements) {
      if (element.isSetField_id()) {
        Type type = schema.field(element.field_id).map(Field::type).orElse(Type.INT);
        switch (type.kind()) {
          case UNKNOWN -> element.setLogicalType(LogicalType.UNKNOWN(new NullType()));
          case VARIANT, GEOMETRY, GEOGRAPHY -> element.setLogicalType(new Spelled(type));
          default -> {}
        }
      }
    }
  }

  private static final class Since41 {
    static LogicalTypeAnnotation of(Type type) {
      if (type instanceof Type.Geometry geometry) {
        return LogicalTypeAnnotation.geometryType(geometry.crs());
      }
      if (type instanceof Type.Geography geography) {
        String algorithm = geography.algorithm().toUpperCase(Locale.ROOT);
        return LogicalTypeAnnotation.geographyType(
            geography.crs(), EdgeInterpolationAlgorithm.valueOf(algorithm));
      }
      return type.kind() == Type.Kind.VARIANT
          ? LogicalTypeAnnotation.variantType(VARIANT_VERSION)
          : LogicalTypeAnnotation.unknownType();
    }
  }

  /** Writes itself field by field, with the numbers that parquet.thrift gives. */
  private static final class Spelled extends LogicalType {
    private static final long serialVersionUID = 1L;
    private static final byte THRIFT_BYTE = 3;
    private static final byte THRIFT_I32 = 8;
    private static final byte THRIFT_STRING = 11;
    private static final byte THRIFT_STRUCT = 12;
    private static final int VARIANT = 16;
    private static final int GEOMETRY = 17;
    private static final int GEOGRAPHY = 18;
    private static final List<String> ALGORITHMS =
        List.of("spherical", "vincenty", "thomas", "andoyer", "karney");

    private final Type type;

    Spelled(Type type) {
      this.type = type;
    }

    @Override
    public void write(TProtocol out) throws TException {
      out.writeStructBegin(new TStruct());
      if (type instanceof Type.Geometry geometry) {
        beginCase(out, GEOMETRY, THRIFT_STRING).writeString(geometry.crs());
      } else if (type instanceof Type.Geography geography) {
        beginCase(out, GEOGRAPHY, THRIFT_STRING).writeString(geography.crs());
        out.writeFieldEnd();
        out.writeFieldBegin(new TField("", THRIFT_I32, (short) 2));
        out.writeI32(ALGORITHMS.indexOf(geography.algorithm().toLowerCase(Locale.ROOT)));
      } else {
        beginCase(out, VARIANT, THRIFT_BYTE).writeByte(VARIANT_VERSION);
      }
      endStruct(out);
      endStruct(out);
    }

    /** Opens a case of the union, and that case's first field. */
    private static TProtocol beginCase(TProtocol out, int id, byte firstType) throws TException {
      out.writeFieldBegin(new TField("", THRIFT_STRUCT, (short) id));
      out.writeStructBegin(new TStruct());
      out.writeFieldBegin(new TField("", firstType, (short) 1));
      return out;
    }

    private static void endStruct(TProtocol out) throws TException {
      out.writeFieldEnd();
      out.writeFieldStop();
      out.writeStructEnd();
    }
  }
}
