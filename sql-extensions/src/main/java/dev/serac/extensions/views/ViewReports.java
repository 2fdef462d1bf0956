package dev.serac.extensions.views;

import static dev.serac.extensions.plan.Plans.seq;
import static java.util.stream.Collectors.joining;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.view.SeracView;
import dev.serac.spark.view.SparkViews;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.StringUtils;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import scala.jdk.javaapi.CollectionConverters;

/** The rows that SHOW and DESCRIBE give for views. */
final class ViewReports {
  private ViewReports() {}

  /** As in Spark's own catalog, the session's temporary views come after the namespace's. */
  static List<Row> listing(
      SparkSession spark, SparkViews views, List<String> namespace, String pattern) {
    SessionCatalog session = spark.sessionState().catalog();
    List<Row> rows = new ArrayList<>();
    String globalTemp = session.globalTempDatabase();
    if (namespace.size() == 1 && namespace.get(0).equalsIgnoreCase(globalTemp)) {
      asJava(session.globalTempViewManager().listViewNames(pattern))
          .forEach(name -> rows.add(row(globalTemp, name, true)));
    } else {
      List<String> names =
          Arrays.stream(views.listViews(namespace.toArray(String[]::new)))
              .map(Identifier::name)
              .toList();
      asJava(StringUtils.filterPattern(seq(names), pattern))
          .forEach(name -> rows.add(row(SparkNames.sql(namespace), name, false)));
    }
    asJava(session.listLocalTempViews(pattern))
        .forEach(name -> rows.add(row("", name.table(), true)));
    return rows;
  }

  static List<Row> columns(SeracView view) {
    return fields(view).map(field -> row(field.name())).toList();
  }

  static List<Row> describe(SeracView view) {
    return fields(view)
        .map(field -> row(field.name(), field.dataType().simpleString(), comment(field, "")))
        .toList();
  }

  static List<Row> describeExtended(ViewName name, SeracView view) {
    Map<String, String> properties = view.properties();
    List<String> home = name.parts().subList(0, name.parts().size() - 1);
    List<Row> rows = new ArrayList<>(describe(view));
    rows.add(row("", "", ""));
    rows.add(row("# Detailed View Information", "", ""));
    rows.add(row("Comment", properties.getOrDefault(SeracView.COMMENT, ""), ""));
    rows.add(row("View Catalog and Namespace", String.join(".", home), ""));
    rows.add(row("View Query Output Columns", Arrays.toString(view.queryColumnNames()), ""));
    rows.add(row("View Properties", assignments(view).collect(joining(", ", "[", "]")), ""));
    rows.add(row("Created By", properties.getOrDefault(SeracView.CREATED_BY, ""), ""));
    return rows;
  }

  static List<Row> describeColumn(ViewName name, SeracView view, List<String> column) {
    StructField field =
        fields(view)
            .filter(
                known -> column.size() == 1 && ViewColumns.sameName(known.name(), column.get(0)))
            .findFirst()
            .orElseThrow(() -> ViewErrors.noSuchColumn(name, String.join(".", column)));
    return List.of(
        row("col_name", field.name()),
        row("data_type", field.dataType().catalogString()),
        row("comment", comment(field, "NULL")));
  }

  static List<Row> properties(SeracView view) {
    return shown(view).entrySet().stream()
        .map(property -> row(property.getKey(), property.getValue()))
        .toList();
  }

  static List<Row> property(SeracView view, String key) {
    String missing = "View " + view.name() + " does not have property: " + key;
    return List.of(row(key, shown(view).getOrDefault(key, missing)));
  }

  static List<Row> createStatement(ViewName name, SeracView view) {
    String comment = view.properties().get(SeracView.COMMENT);
    String sql =
        "CREATE VIEW "
            + SparkNames.sql(name.parts())
            + fields(view).map(ViewReports::declaration).collect(joining(",\n  ", " (\n  ", ")\n"))
            + (comment == null ? "" : "COMMENT " + literal(comment) + "\n")
            + assignments(view).collect(joining(",\n  ", "TBLPROPERTIES (\n  ", ")\n"))
            + "AS\n"
            + view.query()
            + "\n";
    return List.of(row(sql));
  }

  private static String declaration(StructField field) {
    String name = SparkNames.sql(List.of(field.name()));
    return field.getComment().isEmpty() ? name : name + " COMMENT " + literal(comment(field, ""));
  }

  private static Stream<String> assignments(SeracView view) {
    return shown(view).entrySet().stream()
        .map(property -> literal(property.getKey()) + " = " + literal(property.getValue()));
  }

  /** With secrets hidden, as Spark hides them among a table's properties. */
  private static Map<String, String> shown(SeracView view) {
    Map<String, String> shown = new TreeMap<>();
    asJava(
            SQLConf.get()
                .redactOptions(CollectionConverters.asScala(view.visibleProperties()).toList()))
        .forEach(property -> shown.put(property._1(), property._2()));
    return shown;
  }

  private static Stream<StructField> fields(SeracView view) {
    return Arrays.stream(view.schema().fields());
  }

  private static String comment(StructField field, String otherwise) {
    return field.getComment().getOrElse(() -> otherwise);
  }

  private static String literal(String text) {
    return Literal.create(text, DataTypes.StringType).sql();
  }

  private static Row row(Object... cells) {
    return RowFactory.create(cells);
  }
}
