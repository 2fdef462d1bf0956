package dev.serac.spark.compat;

import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.types.StructType;

/** A table that gives only its columns. Spark 4.0 also asks for its schema. */
public interface TableWithColumns extends Table {
  @Override
  Column[] columns();

  @Override
  @SuppressWarnings("deprecation")
  default StructType schema() {
    return CatalogV2Util.v2ColumnsToStructType(columns());
  }
}
