package dev.serac.extensions.views;

import static dev.serac.extensions.plan.Plans.seq;

import dev.serac.spark.SeracCatalog;
import dev.serac.spark.view.SeracView;
import dev.serac.spark.view.SparkViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.RelationResolution;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** A name in one of Serac's catalogs, which a view may or may not have. */
record ViewName(SeracCatalog catalog, Identifier identifier) {
  /** Nothing if the name means a temporary view, or lies in another kind of catalog. */
  static Optional<ViewName> resolve(SparkSession spark, Seq<String> nameParts) {
    return relations(spark.sessionState().analyzer()).lookupTempView(nameParts).isDefined()
        ? Optional.empty()
        : resolvePersistent(spark, nameParts);
  }

  /** Within a view's query, the name is relative to that view's namespace. */
  static Optional<ViewName> resolvePersistent(SparkSession spark, Seq<String> nameParts) {
    Analyzer analyzer = spark.sessionState().analyzer();
    Tuple2<CatalogPlugin, Identifier> resolved =
        analyzer.CatalogAndIdentifier()
            .unapply(relations(analyzer).expandIdentifier(nameParts))
            .get();
    return resolved._1() instanceof SeracCatalog catalog
        ? Optional.of(new ViewName(catalog, resolved._2()))
        : Optional.empty();
  }

  /** By the name that Scala gave it, as Spark 4.0 has no getter. */
  private static RelationResolution relations(Analyzer analyzer) {
    return analyzer.org$apache$spark$sql$catalyst$analysis$Analyzer$$relationResolution();
  }

  SparkViews views() {
    return new SparkViews(catalog.catalog());
  }

  boolean isView() {
    return views().viewExists(identifier);
  }

  Optional<SeracView> find() {
    return views().findView(identifier);
  }

  List<String> parts() {
    List<String> parts = new ArrayList<>(List.of(catalog.name()));
    parts.addAll(List.of(identifier.namespace()));
    parts.add(identifier.name());
    return parts;
  }

  Seq<String> scalaParts() {
    return seq(parts());
  }

  /** Spark's older kind of name has one level of namespace, so several are joined. */
  TableIdentifier tableIdentifier() {
    return new TableIdentifier(
        identifier.name(),
        Option.apply(String.join(".", identifier.namespace())),
        Option.apply(catalog.name()));
  }

  @Override
  public String toString() {
    return String.join(".", parts());
  }
}
