package dev.serac.spark.convert;

import dev.serac.expression.Expression.Term;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Extract;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.UserDefinedScalarFunc;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The side of a comparison that is not a literal: a term, or a rising function of one.
 *
 * @param type of the whole operand
 * @param threshold null where the operand is the term itself
 */
record Operand(Term term, Type type, @Nullable Threshold threshold) {
  private static final Pattern UUID_AS_SHOWN =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  static Optional<Operand> of(Schema schema, Expression expression) {
    if (expression instanceof NamedReference reference) {
      return column(schema, List.of(reference.fieldNames()));
    }
    if (expression instanceof UserDefinedScalarFunc function) {
      return transformed(schema, function);
    }
    return expression instanceof CatalystFilters.InZone zoned
        ? rising(schema, zoned.call(), zoned.zone())
        : rising(schema, expression, DateTimeUtils.getZoneId(SQLConf.get().sessionLocalTimeZone()));
  }

  /** A literal as a value of this operand's type, if it then compares as it does in Spark. */
  Optional<Object> value(Literal<?> literal) {
    Object value = literal.value();
    if (type.kind() == Type.Kind.DECIMAL) {
      return value instanceof Decimal decimal
          ? Optional.of(decimal.toJavaBigDecimal())
          : Optional.empty();
    }
    boolean alike =
        Values.hasOrder(type)
            && SparkTypes.isUsable(type)
            && SparkTypes.toSpark(type).equals(literal.dataType())
            && switch (type.kind()) {
              case STRING -> !(value instanceof UTF8String text) || text.isValid();
              case UUID -> UUID_AS_SHOWN.matcher(value.toString()).matches();
              case TIME -> (Long) value % 1000 == 0;
              default -> true;
            };
    // Spark compares a fixed column with binaries of any length.
    Type converted = type.kind() == Type.Kind.FIXED ? Type.BINARY : type;
    return alike ? Optional.ofNullable(SparkValues.fromSpark(converted, value)) : Optional.empty();
  }

  private static Optional<Operand> column(Schema schema, List<String> names) {
    return schema
        .field(names)
        .filter(field -> isOutsideCollections(schema.path(field.id())))
        .map(field -> plain(Term.column(field.id(), schema.fullName(field.id()), field.type())));
  }

  private static boolean isOutsideCollections(List<Field> path) {
    return path.subList(0, path.size() - 1).stream().allMatch(f -> f.type() instanceof Type.Struct);
  }

  private static Operand plain(Term term) {
    return new Operand(term, term.type(), null);
  }

  private static Optional<Operand> transformed(Schema schema, UserDefinedScalarFunc function) {
    Expression[] arguments = function.children();
    Transform transform = transformOf(function.canonicalName(), arguments);
    if (transform == null || !(arguments[arguments.length - 1] instanceof NamedReference source)) {
      return Optional.empty();
    }
    return column(schema, List.of(source.fieldNames()))
        .map(Operand::term)
        .filter(column -> transform.accepts(column.type()) && SparkTypes.isUsable(column.type()))
        .filter(column -> SparkTransforms.evaluatesAlike(transform, column.type()))
        .map(column -> plain(new Term(column.fieldId(), column.name(), column.type(), transform)));
  }

  private static @Nullable Transform transformOf(String canonicalName, Expression[] arguments) {
    String name = canonicalName.replaceFirst("\\(.*", "");
    if (arguments.length == 2
        && arguments[0] instanceof Literal<?> literal
        && literal.value() instanceof Integer size
        && size > 0) {
      return switch (name) {
        case "iceberg.bucket" -> new Transform.Bucket(size);
        case "iceberg.truncate" -> new Transform.Truncate(size);
        default -> null;
      };
    }
    return switch (arguments.length == 1 ? name : "") {
      case "iceberg.years" -> Transform.Time.YEAR;
      case "iceberg.months" -> Transform.Time.MONTH;
      case "iceberg.days" -> Transform.Time.DAY;
      case "iceberg.hours" -> Transform.Time.HOUR;
      default -> null;
    };
  }

  private static Optional<Operand> rising(Schema schema, Expression call, ZoneId zone) {
    Expression[] arguments = call.children();
    if (call instanceof Cast cast) {
      return of(schema, cast.expression()).flatMap(inner -> inner.cast(cast.dataType(), zone));
    }
    if (call instanceof Extract extract && extract.field().equals("YEAR")) {
      return of(schema, extract.source())
          .flatMap(inner -> inner.then(Type.DATE, Threshold.YEAR_OF_DATE, Type.INT));
    }
    if (call instanceof GeneralScalarExpression function && arguments.length == 2) {
      if (function.name().equals("TRUNC") && arguments[1] instanceof Literal<?> format) {
        return Threshold.truncatedDate(String.valueOf(format.value()))
            .flatMap(t -> of(schema, arguments[0]).flatMap(in -> in.then(Type.DATE, t, Type.DATE)));
      }
      if (function.name().equals("DATE_TRUNC") && arguments[0] instanceof Literal<?> format) {
        Type instant = Type.TIMESTAMPTZ;
        return Threshold.truncatedInstant(String.valueOf(format.value()), zone)
            .flatMap(t -> of(schema, arguments[1]).flatMap(in -> in.then(instant, t, instant)));
      }
    }
    return Optional.empty();
  }

  private Optional<Operand> cast(DataType target, ZoneId zone) {
    if (target.equals(DataTypes.DateType)) {
      return then(Type.TIMESTAMP, Threshold.DATE_OF_LOCAL, Type.DATE)
          .or(
              () ->
                  then(
                      Type.TIMESTAMPTZ,
                      Threshold.DATE_OF_LOCAL.of(Threshold.localOfInstant(zone)),
                      Type.DATE));
    }
    if (target.equals(DataTypes.TimestampNTZType)) {
      return then(Type.DATE, Threshold.LOCAL_OF_DATE, Type.TIMESTAMP)
          .or(() -> then(Type.TIMESTAMPTZ, Threshold.localOfInstant(zone), Type.TIMESTAMP));
    }
    if (target.equals(DataTypes.TimestampType)) {
      return then(Type.DATE, Threshold.instantOfDate(zone), Type.TIMESTAMPTZ)
          .or(() -> then(Type.TIMESTAMP, Threshold.instantOfLocal(zone), Type.TIMESTAMPTZ));
    }
    return target.equals(DataTypes.LongType)
        ? then(Type.INT, Threshold.SAME, Type.LONG)
        : Optional.empty();
  }

  /** This operand passed to a function, if it has the type that the function takes. */
  private Optional<Operand> then(Type argument, Threshold function, Type result) {
    return type.equals(argument)
        ? Optional.of(
            new Operand(term, result, threshold == null ? function : function.of(threshold)))
        : Optional.empty();
  }
}
