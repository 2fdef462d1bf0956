package dev.serac.spark;

import dev.serac.spark.compat.ScalaCalls;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;

/** What CREATE or REPLACE asks for. Spark's own {@code TableInfo} is missing from 4.0. */
public record NewTable(Column[] columns, Transform[] partitions, Map<String, String> properties) {
  public static NewTable of(
      StructType schema, Transform[] partitions, Map<String, String> properties) {
    Object columns = ScalaCalls.callStatic(CatalogV2Util.class, "structTypeToV2Columns", schema);
    return new NewTable((Column[]) columns, partitions, properties);
  }
}
