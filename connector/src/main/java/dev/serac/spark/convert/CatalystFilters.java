package dev.serac.spark.convert;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ApplyFunctionExpression;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.catalyst.expressions.Year;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Extract;
import org.apache.spark.sql.connector.expressions.FieldReference;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.UserDefinedScalarFunc;
import org.apache.spark.sql.types.DataTypes;

/**
 * Catalyst expressions in the vocabulary of the connector API, so that one translation serves both.
 * Spark's own conversion drops a whole predicate for one unknown part, and loses time zones.
 */
final class CatalystFilters {
  /** A call that depends on a time zone other than, perhaps, the session's. */
  record InZone(Expression call, ZoneId zone) implements Expression {
    @Override
    public Expression[] children() {
      return new Expression[] {call};
    }
  }

  private static final Expression UNKNOWN = call("UNKNOWN");

  private static final Map<Class<?>, String> NAMES =
      Map.of(
          And.class, "AND",
          Or.class, "OR",
          Not.class, "NOT",
          In.class, "IN",
          IsNull.class, "IS_NULL",
          IsNotNull.class, "IS_NOT_NULL",
          StartsWith.class, "STARTS_WITH",
          TruncDate.class, "TRUNC");

  private CatalystFilters() {}

  static Expression toConnector(org.apache.spark.sql.catalyst.expressions.Expression e) {
    if (e instanceof Literal literal) {
      return new LiteralValue<>(literal.value(), literal.dataType());
    } else if (e instanceof AttributeReference attribute) {
      return reference(List.of(attribute.name()));
    } else if (e instanceof GetStructField field
        && toConnector(field.child()) instanceof NamedReference parent) {
      List<String> names = new ArrayList<>(List.of(parent.fieldNames()));
      names.add(field.childSchema().fields()[field.ordinal()].name());
      return reference(names);
    } else if (e instanceof BinaryComparison comparison) {
      return call(comparison.sqlOperator(), children(e));
    } else if (e instanceof InSet in) {
      List<Expression> operands = new ArrayList<>(List.of(children(e)));
      asJava(in.hset()).forEach(v -> operands.add(new LiteralValue<>(v, in.child().dataType())));
      return call("IN", operands.toArray(Expression[]::new));
    } else if (e instanceof IsNaN isNaN) {
      boolean wide = isNaN.child().dataType().equals(DataTypes.DoubleType);
      Object nan = wide ? (Object) Double.NaN : (Object) Float.NaN;
      return call("<=>", children(e)[0], new LiteralValue<>(nan, isNaN.child().dataType()));
    } else if (e instanceof Cast cast) {
      return inZone(
          cast,
          new org.apache.spark.sql.connector.expressions.Cast(
              children(e)[0], cast.child().dataType(), cast.dataType()));
    } else if (e instanceof TruncTimestamp trunc) {
      return inZone(trunc, call("DATE_TRUNC", children(e)));
    } else if (e instanceof Year) {
      return new Extract("YEAR", children(e)[0]);
    } else if (e instanceof ApplyFunctionExpression apply) {
      return function(apply.function(), children(e));
    } else if (e instanceof StaticInvoke invoke && invoke.scalarFunction().isDefined()) {
      return function(invoke.scalarFunction().get(), children(e));
    }
    String name = NAMES.get(e.getClass());
    return name == null ? UNKNOWN : call(name, children(e));
  }

  private static Expression[] children(org.apache.spark.sql.catalyst.expressions.Expression e) {
    var children = asJava(e.children());
    Expression[] converted = new Expression[children.size()];
    int i = 0;
    for (var child : children) {
      converted[i++] = toConnector(child);
    }
    return converted;
  }

  private static Expression inZone(TimeZoneAwareExpression original, Expression call) {
    return original.timeZoneId().isDefined() ? new InZone(call, original.zoneId()) : call;
  }

  private static Expression function(BoundFunction function, Expression[] arguments) {
    return new UserDefinedScalarFunc(function.name(), function.canonicalName(), arguments);
  }

  private static Expression call(String name, Expression... arguments) {
    return new GeneralScalarExpression(name, arguments);
  }

  private static Expression reference(List<String> names) {
    return new FieldReference(asScala(names).toSeq());
  }
}
