package dev.serac.spark.view;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.types.StructType;

/** A view's query, with the catalog and namespace in which its names are to be resolved. */
public record NewView(
    Identifier identifier,
    String sql,
    String currentCatalog,
    List<String> currentNamespace,
    StructType schema,
    List<String> queryColumnNames,
    Map<String, String> properties) {}
