package dev.serac.extensions.ddl;

import dev.serac.spark.NewTable;
import dev.serac.spark.ResolvedName;
import dev.serac.spark.SeracCatalog;
import dev.serac.spark.SeracSessionCatalog;
import dev.serac.spark.SeracTable;
import dev.serac.spark.convert.SparkNames;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.EliminateSubqueryAliases;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * {@code CREATE TABLE ... LIKE}. A Serac table passes on its whole layout and its properties; any
 * other table or view, its columns and partitioning.
 */
public record CreateTableLike(
    List<String> table, List<String> source, boolean ifNotExists, Map<String, String> properties)
    implements Statement {
  /** In the session catalog, the new table is of the kind that USING says, or else its model's. */
  @Override
  public boolean isSerac(SparkSession session) {
    ResolvedName target = ResolvedName.of(session, table);
    if (!(target.catalog() instanceof SeracSessionCatalog)) {
      return target.isSerac();
    }
    String provider = properties.get(TableCatalog.PROP_PROVIDER);
    return provider == null
        ? ResolvedName.of(session, source).isSerac()
        : SeracSessionCatalog.isSeracProvider(provider);
  }

  @Override
  public void run(SparkSession session) throws AnalysisException {
    ResolvedName target = ResolvedName.of(session, table);
    try {
      SeracCatalog catalog = target.seracCatalog();
      if (((TableCatalog) target.catalog()).tableExists(target.identifier())) {
        throw new TableAlreadyExistsException(target.identifier());
      }
      create(session, catalog, target.identifier());
    } catch (TableAlreadyExistsException e) {
      if (!ifNotExists) {
        throw e;
      }
    }
  }

  private void create(SparkSession session, SeracCatalog catalog, Identifier identifier)
      throws AnalysisException {
    Dataset<Row> model = session.table(SparkNames.sql(source));
    LogicalPlan plan = EliminateSubqueryAliases.apply(model.queryExecution().analyzed());
    if (plan instanceof DataSourceV2Relation relation
        && relation.table() instanceof SeracTable serac) {
      catalog.createTableLike(identifier, serac.open().metadata(), properties);
      return;
    }
    catalog.createTable(
        identifier, NewTable.of(model.schema(), partitioning(session, plan), properties));
  }

  private Transform[] partitioning(SparkSession session, LogicalPlan plan)
      throws AnalysisException {
    if (plan instanceof DataSourceV2Relation relation) {
      return relation.table().partitioning();
    }
    return session.catalog().listColumns(SparkNames.sql(source)).collectAsList().stream()
        .filter(column -> column.isPartition())
        .map(column -> Expressions.identity(SparkNames.sql(List.of(column.name()))))
        .toArray(Transform[]::new);
  }
}
