package dev.serac.spark.convert;

import dev.serac.catalog.TableName;
import dev.serac.commit.evolve.NameCase;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.expressions.FieldReference;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.internal.SQLConf;
import scala.jdk.javaapi.CollectionConverters;

/** The names of tables and columns as Spark passes and prints them. */
public final class SparkNames {
  private SparkNames() {}

  public static TableName tableName(Identifier identifier) {
    return new TableName(List.of(identifier.namespace()), identifier.name());
  }

  public static Identifier identifier(TableName name) {
    return Identifier.of(name.namespace().toArray(String[]::new), name.name());
  }

  /** What the session's {@code spark.sql.caseSensitive} says. */
  public static NameCase nameCase() {
    return SQLConf.get().caseSensitiveAnalysis() ? NameCase.SENSITIVE : NameCase.INSENSITIVE;
  }

  /** A reference to a field at any depth. A dot in a name stays a part of that name. */
  public static NamedReference reference(Schema schema, int fieldId) {
    return new FieldReference(CollectionConverters.asScala(path(schema, fieldId)).toSeq());
  }

  /** A field's full name as SQL, in backquotes where it needs them. */
  public static String sql(Schema schema, int fieldId) {
    return sql(path(schema, fieldId));
  }

  public static String sql(List<String> parts) {
    return parts.stream().map(QuotingUtils::quoteIfNeeded).collect(Collectors.joining("."));
  }

  private static List<String> path(Schema schema, int fieldId) {
    List<Field> path = schema.path(fieldId);
    if (path.isEmpty()) {
      throw new IllegalArgumentException("The schema has no field with id " + fieldId);
    }
    return path.stream().map(Field::name).toList();
  }
}
