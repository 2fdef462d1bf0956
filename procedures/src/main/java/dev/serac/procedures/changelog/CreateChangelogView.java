package dev.serac.procedures.changelog;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.changes.ChangesTable;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.version.VersionOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.functions;
import scala.jdk.javaapi.CollectionConverters;

public final class CreateChangelogView implements Procedure {
  private static final Parameter<String> VIEW = Parameter.text("changelog_view");
  private static final Parameter<Boolean> COMPUTE_UPDATES = Parameter.flag("compute_updates");
  private static final Parameter<List<String>> IDENTIFIER_COLUMNS =
      Parameter.text("identifier_columns").array();
  private static final Parameter<Boolean> NET_CHANGES = Parameter.flag("net_changes");
  private static final Signature SIGNATURE =
      new Signature(
          "create_changelog_view",
          "Makes a temporary view of the rows that really changed.",
          List.of(
              Parameter.TABLE,
              VIEW,
              Parameter.OPTIONS,
              COMPUTE_UPDATES,
              IDENTIFIER_COLUMNS,
              NET_CHANGES),
          "changelog_view STRING");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable table = call.openTable();
    List<String> identifiers = call.find(IDENTIFIER_COLUMNS).orElse(List.of());
    boolean updates = call.find(COMPUTE_UPDATES).orElse(!identifiers.isEmpty());
    boolean net = call.find(NET_CHANGES).orElse(false);
    if (updates && net) {
      throw call.invalid(
          "it does not support net changes with update images. Leave out net_changes, or pass compute_updates => false.");
    }
    Changelog changelog = new Changelog(changes(call, table));
    Dataset<Row> view =
        updates
            ? changelog.withUpdates(identifierColumns(call, table.schema(), identifiers))
            : net ? changelog.net() : changelog.withoutCarryOvers();
    String name =
        call.find(VIEW)
            .orElseGet(
                () -> QuotingUtils.quoteIdentifier(table.table().name().name() + "_changes"));
    view.createOrReplaceTempView(name);
    return List.of(ResultRow.of(name));
  }

  private static Dataset<Row> changes(Call call, OpenTable table) {
    Map<String, String> options = call.find(Parameter.OPTIONS).orElse(Map.of());
    // Refuses a mistyped option now, and not when the view is first read.
    new VersionOptions(options).chosen(table, false);
    List<String> name = new ArrayList<>(List.of(table.catalogName()));
    name.addAll(table.table().name().namespace());
    name.addAll(List.of(table.table().name().name(), ChangesTable.NAME));
    return call.spark().read().options(options).table(quoted(name));
  }

  private static List<Column> identifierColumns(Call call, Schema schema, List<String> names) {
    List<Integer> ids =
        names.isEmpty()
            ? schema.identifierFieldIds()
            : names.stream().map(name -> field(call, schema, name).id()).toList();
    if (ids.isEmpty()) {
      throw call.invalid(
          "it cannot compute the update images because identifier columns are not set. Pass"
              + " identifier_columns, or use ALTER TABLE ... SET IDENTIFIER FIELDS.");
    }
    return ids.stream()
        .map(id -> functions.col(quoted(schema.path(id).stream().map(Field::name).toList())))
        .toList();
  }

  private static Field field(Call call, Schema schema, String name) {
    return schema
        .field(List.of(name.strip()))
        .or(
            () ->
                schema.field(
                    CollectionConverters.asJava(
                        UnresolvedAttribute.parseAttributeName(name.strip()))))
        .orElseThrow(
            () ->
                call.invalid(
                    "the identifier column `%s` cannot be resolved. Choose from %s."
                        .formatted(name, schema.columns().stream().map(Field::name).toList())));
  }

  private static String quoted(List<String> parts) {
    return parts.stream().map(QuotingUtils::quoteIdentifier).collect(Collectors.joining("."));
  }
}
