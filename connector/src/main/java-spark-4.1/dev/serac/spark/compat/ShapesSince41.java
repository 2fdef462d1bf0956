package dev.serac.spark.compat;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.STUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.GeographyType;
import org.apache.spark.sql.types.GeometryType;
import org.apache.spark.unsafe.types.GeographyVal;
import org.apache.spark.unsafe.types.GeometryVal;

/** Spark's geometries and geographies, which carry the id of their reference system, and WKB. */
public final class ShapesSince41 {
  private ShapesSince41() {}

  public static Object fromWkb(DataType type, byte[] wkb) {
    return type instanceof GeometryType geometry
        ? STUtils.stGeomFromWKB(wkb, geometry.srid())
        : STUtils.stSetSrid(STUtils.stGeogFromWKB(wkb), ((GeographyType) type).srid());
  }

  /** What a column vector holds for a shape. */
  public static byte[] bytesOf(Object shape) {
    return shape instanceof GeometryVal geometry
        ? geometry.getBytes()
        : ((GeographyVal) shape).getBytes();
  }

  public static Object geometryAt(SpecializedGetters row, int ordinal) {
    return row.getGeometry(ordinal);
  }

  public static Object geographyAt(SpecializedGetters row, int ordinal) {
    return row.getGeography(ordinal);
  }

  public static byte[] geometryToWkb(Object shape) {
    return STUtils.stAsBinary((GeometryVal) shape);
  }

  public static byte[] geographyToWkb(Object shape) {
    return STUtils.stAsBinary((GeographyVal) shape);
  }
}
