package dev.serac.spark;

import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.jspecify.annotations.Nullable;

/** Takes those of Spark's calls to create a table that every version has and makes. */
@SuppressWarnings("deprecation")
interface CreatingCatalog extends StagingTableCatalog {
  Table createTable(Identifier identifier, NewTable table)
      throws TableAlreadyExistsException, NoSuchNamespaceException;

  @Nullable StagedTable stageCreate(Identifier identifier, NewTable table)
      throws TableAlreadyExistsException, NoSuchNamespaceException;

  @Nullable StagedTable stageReplace(Identifier identifier, NewTable table)
      throws NoSuchTableException, NoSuchNamespaceException;

  @Nullable StagedTable stageCreateOrReplace(Identifier identifier, NewTable table)
      throws NoSuchNamespaceException;

  @Override
  default Table createTable(
      Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    return createTable(name, new NewTable(columns, partitions, properties));
  }

  @Override
  default @Nullable StagedTable stageCreate(
      Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    return stageCreate(name, new NewTable(columns, partitions, properties));
  }

  @Override
  default @Nullable StagedTable stageReplace(
      Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
      throws NoSuchTableException, NoSuchNamespaceException {
    return stageReplace(name, new NewTable(columns, partitions, properties));
  }

  @Override
  default @Nullable StagedTable stageCreateOrReplace(
      Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
      throws NoSuchNamespaceException {
    return stageCreateOrReplace(name, new NewTable(columns, partitions, properties));
  }
}
