package dev.serac.extensions.views;

import static dev.serac.extensions.plan.Plans.seq;

import dev.serac.extensions.plan.Catalyst;
import dev.serac.spark.compat.ScalaCalls;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.view.SeracView;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.EliminateSubqueryAliases;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableOrView;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.DeleteFromTable;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.PartialFunction;
import scala.collection.immutable.Seq;

/**
 * Puts a view's query in the place of its name. It runs after Spark has looked for a table of that
 * name, so reading a table costs no look-up here.
 */
final class ResolveViewReferences extends Rule<LogicalPlan> {
  private static final String RESOLVE_VIEWS =
      "org$apache$spark$sql$catalyst$analysis$Analyzer$ResolveRelations$$resolveViews";

  private final SparkSession spark;

  ResolveViewReferences(SparkSession spark) {
    this.spark = spark;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // A bare name is how spark.catalog asks whether something exists, and for its columns.
    if (plan instanceof UnresolvedTableOrView bare) {
      return ViewName.resolve(spark, bare.multipartIdentifier())
          .flatMap(this::described)
          .orElse(plan);
    }
    if (plan instanceof DeleteFromTable
        || plan instanceof UpdateTable
        || plan instanceof MergeIntoTable) {
      refuseViewAsTarget(plan);
    }
    return plan.resolved()
        ? plan
        : plan.resolveOperatorsUp(PartialFunction.fromFunction(this::resolve));
  }

  private LogicalPlan resolve(LogicalPlan node) {
    if (node instanceof UnresolvedRelation relation && !relation.isStreaming()) {
      return ViewName.resolve(spark, relation.multipartIdentifier())
          .flatMap(name -> name.find().map(view -> expand(name, view, relation.options())))
          .orElse(node);
    }
    if (node instanceof UnresolvedRelation stream) {
      refuseView(stream.multipartIdentifier(), "readStream", node);
    } else if (node instanceof UnresolvedTable table) {
      refuseView(table.multipartIdentifier(), table.commandName(), node);
    } else if (node instanceof InsertIntoStatement insert
        && insert.table() instanceof UnresolvedRelation target) {
      refuseView(target.multipartIdentifier(), "INSERT", node);
    } else if (node instanceof V2WriteCommand write
        && write.table() instanceof UnresolvedRelation target) {
      refuseView(target.multipartIdentifier(), "writeTo", node);
    }
    return node;
  }

  /** The target of a row-level statement is a child, and would be expanded like any reference. */
  private void refuseViewAsTarget(LogicalPlan statement) {
    if (EliminateSubqueryAliases.apply(statement.children().head())
        instanceof UnresolvedRelation target) {
      refuseView(target.multipartIdentifier(), "DELETE, UPDATE or MERGE", statement);
    }
  }

  private void refuseView(Seq<String> nameParts, String operation, LogicalPlan node) {
    Optional<ViewName> view = ViewName.resolve(spark, nameParts).filter(ViewName::isView);
    if (view.isPresent()) {
      throw ViewErrors.notATable(view.get(), operation, node);
    }
  }

  private Optional<LogicalPlan> described(ViewName name) {
    return name.find()
        .map(
            view -> Catalyst.resolvedView(name.catalog(), name.identifier(), describe(name, view)));
  }

  private LogicalPlan expand(ViewName name, SeracView view, CaseInsensitiveStringMap options) {
    LogicalPlan resolved =
        analyze(
            ScalaCalls.construct(View.class, describe(name, view), false, parse(view)), options);
    LogicalPlan columns = ViewColumns.select(view, resolved.children().head());
    return SubqueryAlias$.MODULE$.apply(
        name.scalaParts(), resolved.withNewChildren(seq(List.of(columns))));
  }

  /** As Spark does: in the view's namespace, hidden from temporary objects, to a limited depth. */
  private LogicalPlan analyze(View view, CaseInsensitiveStringMap options) {
    // The format stores no settings, and without this Spark would use its defaults.
    SQLConf settings = SQLConf.get().clone();
    settings.setConfString(SQLConf.USE_CURRENT_SQL_CONFIGS_FOR_VIEW().key(), "true");
    Object rule = spark.sessionState().analyzer().ResolveRelations();
    Object[] arguments =
        SparkVersion.SINCE_4_1 ? new Object[] {view, options} : new Object[] {view};
    return SQLConf.withExistingConf(
        settings, () -> (LogicalPlan) ScalaCalls.call(rule, RESOLVE_VIEWS, arguments));
  }

  private LogicalPlan parse(SeracView view) {
    try {
      return spark.sessionState().sqlParser().parseQuery(view.query());
    } catch (ParseException e) {
      throw ViewErrors.unparsable(view, e);
    }
  }

  private static CatalogTable describe(ViewName name, SeracView view) {
    return ScalaCalls.construct(
        CatalogTable.class,
        name.tableIdentifier(),
        CatalogTableType.VIEW(),
        CatalogStorageFormat.empty(),
        view.schema(),
        Option.empty(), // provider
        seq(List.of()), // partitionColumnNames
        Option.empty(), // bucketSpec
        "", // owner
        -1L, // createTime
        -1L, // lastAccessTime
        "", // createVersion
        CatalogTable.catalogAndNamespaceToProps(
            view.currentCatalog(), seq(List.of(view.currentNamespace()))),
        Option.empty(), // stats
        Option.apply(view.query()),
        Option.apply(view.properties().get(SeracView.COMMENT)));
  }
}
