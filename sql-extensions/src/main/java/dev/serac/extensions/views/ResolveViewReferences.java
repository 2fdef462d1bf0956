package dev.serac.extensions.views;

import static dev.serac.extensions.plan.Plans.seq;

import dev.serac.spark.view.SeracView;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.analysis.EliminateSubqueryAliases;
import org.apache.spark.sql.catalyst.analysis.ResolvedPersistentView;
import org.apache.spark.sql.catalyst.analysis.TimeTravelSpec;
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
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.PartialFunction;
import scala.Tuple2;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Seq;

/**
 * Puts a view's query in the place of its name. It runs after Spark has looked for a table of that
 * name, so reading a table costs no look-up here.
 */
final class ResolveViewReferences extends Rule<LogicalPlan> {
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
            view ->
                new ResolvedPersistentView(
                    name.catalog(), name.identifier(), describe(name, view)));
  }

  private LogicalPlan expand(ViewName name, SeracView view, CaseInsensitiveStringMap options) {
    LogicalPlan resolved =
        analyze(name, new View(describe(name, view), false, parse(view), options));
    LogicalPlan columns = ViewColumns.select(view, resolved.children().head());
    return SubqueryAlias$.MODULE$.apply(
        name.scalaParts(), resolved.withNewChildren(seq(List.of(columns))));
  }

  /**
   * Spark resolves a view in its own namespace, hidden from temporary objects and with a limit on
   * nesting, but only where it has found the view itself. So it is made to find this one, in the
   * statement's cache of relations.
   */
  private LogicalPlan analyze(ViewName name, View view) {
    Tuple2<Seq<String>, Option<TimeTravelSpec>> key =
        new Tuple2<>(name.scalaParts(), Option.empty());
    var relations = AnalysisContext.get().relationCache();
    // The format stores no settings, and without this Spark would use its defaults.
    SQLConf settings = SQLConf.get().clone();
    settings.setConfString(SQLConf.USE_CURRENT_SQL_CONFIGS_FOR_VIEW().key(), "true");
    UnresolvedRelation reference =
        new UnresolvedRelation(name.scalaParts(), CaseInsensitiveStringMap.empty(), false);
    relations.update(key, view);
    try {
      return SQLConf.withExistingConf(
          settings, () -> spark.sessionState().analyzer().ResolveRelations().apply(reference));
    } finally {
      relations.remove(key);
    }
  }

  private LogicalPlan parse(SeracView view) {
    try {
      return spark.sessionState().sqlParser().parseQuery(view.query());
    } catch (ParseException e) {
      throw ViewErrors.unparsable(view, e);
    }
  }

  private static CatalogTable describe(ViewName name, SeracView view) {
    return new CatalogTable(
        name.tableIdentifier(),
        CatalogTableType.VIEW(),
        CatalogStorageFormat.empty(),
        view.schema(),
        /* provider= */ Option.empty(),
        /* partitionColumnNames= */ seq(List.of()),
        /* bucketSpec= */ Option.empty(),
        /* owner= */ "",
        /* createTime= */ -1,
        /* lastAccessTime= */ -1,
        /* createVersion= */ "",
        CatalogTable.catalogAndNamespaceToProps(
            view.currentCatalog(), seq(List.of(view.currentNamespace()))),
        /* stats= */ Option.empty(),
        Option.apply(view.query()),
        Option.apply(view.properties().get(ViewCatalog.PROP_COMMENT)),
        /* collation= */ Option.empty(),
        /* unsupportedFeatures= */ seq(List.of()),
        /* tracksPartitionsInCatalog= */ false,
        /* schemaPreservesCase= */ true,
        /* ignoredProperties= */ Map$.MODULE$.empty(),
        /* viewOriginalText= */ Option.empty());
  }
}
