package dev.serac.spark.metadata;

import static dev.serac.spark.metadata.Column.optional;
import static dev.serac.spark.metadata.Column.required;

import com.google.common.collect.ImmutableList;
import dev.serac.commit.upkeep.Health;
import dev.serac.commit.upkeep.Health.Cure;
import dev.serac.commit.upkeep.Health.Finding;
import dev.serac.format.Type;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** The table {@code health}: a row for each check, with its cure as a statement to paste. */
final class HealthListing {
  private HealthListing() {}

  static Listing of(OpenTable table) {
    return new LocalListing<Finding>(
        () -> new Health(table.table(), table.snapshot().orElse(null)).findings(),
        List.of(
            required("check_name", Type.STRING, Finding::check),
            required("status", Type.STRING, finding -> finding.cure() == null ? "ok" : "warn"),
            required("value", Type.DOUBLE, Finding::value),
            optional("advice", Type.STRING, finding -> advice(table, finding))));
  }

  private static @Nullable String advice(OpenTable table, Finding finding) {
    Cure cure = finding.cure();
    return cure == null ? null : statement(table, cure) + " /* " + finding.explanation() + " */";
  }

  private static String statement(OpenTable table, Cure cure) {
    String name =
        SparkNames.sql(
            ImmutableList.<String>builder()
                .add(table.catalogName())
                .addAll(table.table().name().namespace())
                .add(table.table().name().name())
                .build());
    if (cure instanceof Cure.Call call) {
      return "CALL %s(%s)"
          .formatted(
              SparkNames.sql(List.of(table.catalogName(), "system", call.procedure())),
              literal(name));
    }
    if (cure instanceof Cure.SetProperties set) {
      return set.properties().entrySet().stream()
          .map(entry -> literal(entry.getKey()) + " = " + literal(entry.getValue()))
          .collect(Collectors.joining(", ", "ALTER TABLE " + name + " SET TBLPROPERTIES (", ")"));
    }
    return ((Cure.UnsetProperties) cure)
        .keys().stream()
            .map(HealthListing::literal)
            .collect(
                Collectors.joining(", ", "ALTER TABLE " + name + " UNSET TBLPROPERTIES (", ")"));
  }

  private static String literal(String text) {
    return Literal.create(text, DataTypes.StringType).sql();
  }
}
