package dev.serac.extensions.views;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.serac.extensions.plan.Catalyst;
import dev.serac.spark.SeracCatalog;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.view.SeracView;
import dev.serac.spark.view.SparkViews;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.CurrentNamespace$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedNamespace;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableOrView;
import org.apache.spark.sql.catalyst.analysis.UnresolvedView;
import org.apache.spark.sql.catalyst.plans.logical.AlterViewAs;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.CreateView;
import org.apache.spark.sql.catalyst.plans.logical.DescribeColumn;
import org.apache.spark.sql.catalyst.plans.logical.DescribeRelation;
import org.apache.spark.sql.catalyst.plans.logical.DropView;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RefreshTable;
import org.apache.spark.sql.catalyst.plans.logical.RenameTable;
import org.apache.spark.sql.catalyst.plans.logical.SetViewProperties;
import org.apache.spark.sql.catalyst.plans.logical.ShowColumns;
import org.apache.spark.sql.catalyst.plans.logical.ShowCreateTable;
import org.apache.spark.sql.catalyst.plans.logical.ShowTableProperties;
import org.apache.spark.sql.catalyst.plans.logical.ShowViews;
import org.apache.spark.sql.catalyst.plans.logical.UnsetViewProperties;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import scala.PartialFunction;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** Turns a statement about the views of one of Serac's catalogs into a {@link ViewCommand}. */
final class ResolveViewStatements extends Rule<LogicalPlan> {
  private final SparkSession spark;

  ResolveViewStatements(SparkSession spark) {
    this.spark = spark;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.COMMAND())) {
      return plan;
    }
    return plan.resolveOperatorsDown(
        PartialFunction.fromFunction(node -> command(node).orElse(node)));
  }

  private Optional<LogicalPlan> command(LogicalPlan plan) {
    if (plan instanceof ShowViews show) {
      return listing(show);
    }
    if (!(plan instanceof Command) || plan.children().isEmpty()) {
      return Optional.empty();
    }
    LogicalPlan target = plan.children().head();
    if (plan instanceof CreateView create && target instanceof UnresolvedIdentifier id) {
      return ViewName.resolvePersistent(spark, id.nameParts())
          .map(
              name ->
                  ViewCommand.doing(
                      plan, name, () -> new ViewDefinition(spark, name).create(create)));
    }
    if (plan instanceof DropView drop && target instanceof UnresolvedIdentifier id) {
      return ViewName.resolve(spark, id.nameParts())
          .map(
              name -> ViewCommand.doing(plan, name, () -> ViewChanges.drop(name, drop.ifExists())));
    }
    if (target instanceof UnresolvedView view) {
      return ViewName.resolve(spark, view.multipartIdentifier())
          .map(name -> ViewCommand.doing(plan, name, alteration(plan, name, view.commandName())));
    }
    if (target instanceof UnresolvedTableOrView either) {
      return ViewName.resolve(spark, either.multipartIdentifier())
          .filter(ViewName::isView)
          .map(name -> sharedWithTables(plan, name, either.commandName()));
    }
    return Optional.empty();
  }

  private ViewCommand.Action alteration(LogicalPlan plan, ViewName name, String commandName) {
    if (plan instanceof SetViewProperties set) {
      return () -> ViewChanges.set(name, asJava(set.properties()));
    }
    if (plan instanceof UnsetViewProperties unset) {
      return () -> ViewChanges.unset(name, asJava(unset.propertyKeys()), unset.ifExists());
    }
    if (plan instanceof AlterViewAs alter) {
      return () -> new ViewDefinition(spark, name).alter(alter.originalText());
    }
    throw ViewErrors.unsupported(name, commandName);
  }

  private LogicalPlan sharedWithTables(LogicalPlan plan, ViewName name, String commandName) {
    if (plan instanceof RenameTable rename && rename.isView()) {
      return ViewCommand.doing(
          plan, name, () -> ViewChanges.rename(spark, name, asJava(rename.newName())));
    }
    if (plan instanceof RefreshTable) {
      return ViewCommand.doing(
          plan, name, () -> spark.catalog().refreshTable(SparkNames.sql(name.parts())));
    }
    Function<SeracView, List<Row>> report = report(plan, name, commandName);
    return ViewCommand.showing(
        plan, name, () -> report.apply(name.views().loadView(name.identifier())));
  }

  private static Function<SeracView, List<Row>> report(
      LogicalPlan plan, ViewName name, String commandName) {
    if (plan instanceof DescribeRelation describe && !Catalyst.namesPartition(describe)) {
      return describe.isExtended()
          ? view -> ViewReports.describeExtended(name, view)
          : ViewReports::describe;
    }
    if (plan instanceof DescribeColumn describe
        && describe.column() instanceof UnresolvedAttribute column) {
      return view -> ViewReports.describeColumn(name, view, asJava(column.nameParts()));
    }
    if (plan instanceof ShowColumns) {
      return ViewReports::columns;
    }
    if (plan instanceof ShowCreateTable show && !show.asSerde()) {
      return view -> ViewReports.createStatement(name, view);
    }
    if (plan instanceof ShowTableProperties show) {
      return show.propertyKey().isEmpty()
          ? ViewReports::properties
          : view -> ViewReports.property(view, show.propertyKey().get());
    }
    throw ViewErrors.notATable(name, commandName, plan);
  }

  private Optional<LogicalPlan> listing(ShowViews show) {
    CatalogManager catalogs = spark.sessionState().catalogManager();
    CatalogPlugin catalog;
    List<String> namespace;
    if (show.namespace() instanceof UnresolvedNamespace named
        && named.multipartIdentifier().nonEmpty()) {
      Tuple2<CatalogPlugin, Seq<String>> resolved =
          spark
              .sessionState()
              .analyzer()
              .CatalogAndNamespace()
              .unapply(named.multipartIdentifier())
              .get();
      catalog = resolved._1();
      namespace = asJava(resolved._2());
    } else if (show.namespace() instanceof CurrentNamespace$) {
      catalog = catalogs.currentCatalog();
      namespace = List.of(catalogs.currentNamespace());
    } else {
      return Optional.empty();
    }
    if (!(catalog instanceof SeracCatalog serac)) {
      return Optional.empty();
    }
    String pattern = show.pattern().getOrElse(() -> "*");
    return Optional.of(
        ViewCommand.showing(
            show,
            serac.name(),
            () -> ViewReports.listing(spark, new SparkViews(serac.catalog()), namespace, pattern)));
  }
}
