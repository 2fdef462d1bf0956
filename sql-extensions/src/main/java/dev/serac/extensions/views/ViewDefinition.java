package dev.serac.extensions.views;

import static dev.serac.extensions.plan.Plans.seq;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.serac.extensions.plan.Catalyst;
import dev.serac.extensions.plan.Plans;
import dev.serac.spark.view.NewView;
import dev.serac.spark.view.SeracView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.SchemaEvolution$;
import org.apache.spark.sql.catalyst.analysis.SchemaTypeEvolution$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.ViewAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.ViewSchemaMode;
import org.apache.spark.sql.catalyst.plans.logical.CreateView;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.execution.command.ViewHelper;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.SchemaUtils;
import scala.Option;
import scala.Tuple2;

/** Checks a query, and stores it as the definition of a view. */
final class ViewDefinition {
  private final SparkSession spark;
  private final ViewName name;

  ViewDefinition(SparkSession spark, ViewName name) {
    this.spark = spark;
    this.name = name;
  }

  void create(CreateView statement) throws AnalysisException {
    ViewSchemaMode mode = statement.viewSchemaMode();
    if (mode instanceof SchemaEvolution$ || mode instanceof SchemaTypeEvolution$) {
      throw ViewErrors.unsupported(name, "WITH SCHEMA " + mode);
    }
    if (statement.collation().exists(collation -> !collation.equalsIgnoreCase("UTF8_BINARY"))) {
      throw ViewErrors.unsupported(name, "DEFAULT COLLATION");
    }
    Map<String, String> properties = new LinkedHashMap<>(asJava(statement.properties()));
    if (statement.comment().isDefined()) {
      properties.put(SeracView.COMMENT, statement.comment().get());
    }
    NewView info =
        define(
            statement.originalText().get(), asJava(statement.userSpecifiedColumns()), properties);
    if (statement.replace()) {
      name.views().replaceView(info, true);
      return;
    }
    try {
      name.views().createView(info);
    } catch (ViewAlreadyExistsException e) {
      if (!statement.allowExisting()) {
        throw e;
      }
    }
  }

  void alter(String sql) throws AnalysisException {
    name.views().replaceView(define(sql, List.of(), Map.of()), false);
  }

  /** Works from the text, since that is all that readers will have. */
  private NewView define(
      String sql, List<Tuple2<String, Option<String>>> aliases, Map<String, String> properties)
      throws AnalysisException {
    LogicalPlan parsed = spark.sessionState().sqlParser().parseQuery(sql);
    LogicalPlan query =
        spark
            .sessionState()
            .analyzer()
            .executeAndCheck(parsed, new QueryPlanningTracker(Option.empty()));
    List<String> temporaryFunctions = new ArrayList<>();
    findTemporaryFunctions(parsed, temporaryFunctions);
    ViewHelper.verifyTemporaryObjectsNotExists(
        false, Catalyst.viewName(name.tableIdentifier()), query, seq(temporaryFunctions));
    checkNotRecursive(query);
    StructType schema = schema(query, aliases);
    SchemaUtils.checkSchemaColumnNameDuplication(
        schema, spark.sessionState().conf().caseSensitiveAnalysis());
    CatalogManager catalogs = spark.sessionState().catalogManager();
    return new NewView(
        name.identifier(),
        sql,
        catalogs.currentCatalog().name(),
        List.of(catalogs.currentNamespace()),
        schema,
        List.of(query.schema().fieldNames()),
        properties);
  }

  /** Spark's own check misses a subquery that lies within an expression. */
  private void checkNotRecursive(LogicalPlan query) {
    for (LogicalPlan node : Plans.nodes(query)) {
      if (node instanceof View view && view.desc().identifier().equals(name.tableIdentifier())) {
        throw ViewErrors.recursive(name);
      }
      asJava(node.subqueries()).forEach(this::checkNotRecursive);
    }
  }

  private StructType schema(LogicalPlan query, List<Tuple2<String, Option<String>>> aliases) {
    StructField[] columns = query.schema().fields();
    if (!aliases.isEmpty() && aliases.size() != columns.length) {
      throw ViewErrors.wrongArity(name, aliases.stream().map(Tuple2::_1).toList(), query);
    }
    StructType schema = new StructType();
    for (int i = 0; i < columns.length; i++) {
      StructField column = columns[i];
      // A new field, as the table's default values and field ids are not the view's.
      StructField field =
          new StructField(
              aliases.isEmpty() ? column.name() : aliases.get(i)._1(),
              column.dataType(),
              column.nullable(),
              Metadata.empty());
      Option<String> comment = aliases.isEmpty() ? column.getComment() : aliases.get(i)._2();
      schema = schema.add(comment.isDefined() ? field.withComment(comment.get()) : field);
    }
    return schema;
  }

  /** Only the parsed query still has the names. Its subqueries and CTEs are inner children. */
  private void findTemporaryFunctions(TreeNode<?> node, List<String> found) {
    if (node instanceof UnresolvedFunction call && call.nameParts().size() == 1) {
      String function = call.nameParts().head();
      if (spark.sessionState().catalog().isTemporaryFunction(new FunctionIdentifier(function))) {
        found.add(function);
      }
    }
    List<TreeNode<?>> parts = new ArrayList<>(asJava(node.children()));
    parts.addAll(asJava(node.innerChildren()));
    if (node instanceof LogicalPlan plan) {
      parts.addAll(asJava(plan.expressions()));
    }
    parts.forEach(part -> findTemporaryFunctions(part, found));
  }
}
