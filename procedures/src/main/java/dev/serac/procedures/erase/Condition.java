package dev.serac.procedures.erase;

import dev.serac.expression.Expression;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.write.Conditions;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import scala.jdk.javaapi.CollectionConverters;

/** The user's condition, resolved against one set of columns. Instances are equal by identity. */
final class Condition implements Serializable {
  private static final long serialVersionUID = 1L;

  private final org.apache.spark.sql.catalyst.expressions.Expression exact;
  private final List<Attribute> attributes;
  private final Schema columns;
  private final Expression filter;
  private final boolean filterIsExact;

  Condition(String text, Schema schema) {
    exact = Conditions.resolve(text, SparkTypes.toSpark(schema));
    if (!exact.deterministic()) {
      throw EraseErrors.unusableCondition("is not deterministic");
    }
    if (SubqueryExpression.hasSubquery(exact)) {
      throw EraseErrors.unusableCondition("has a subquery");
    }
    attributes = List.copyOf(CollectionConverters.asJava(exact.references().toSeq()));
    List<Field> read =
        attributes.stream().map(each -> schema.field(List.of(each.name())).orElseThrow()).toList();
    columns = Schema.of(read);
    SparkTypes.requireUsable(columns);
    filter = SparkFilters.weaken(schema, exact);
    filterIsExact = SparkFilters.convert(schema, exact).isPresent();
  }

  /** The columns that it reads. */
  Schema columns() {
    return columns;
  }

  /** Holds wherever the condition does, and can be tested against bounds. */
  Expression filter() {
    return filter;
  }

  boolean filterIsExact() {
    return filterIsExact;
  }

  /** For rows that begin with the {@link #columns}, and for one thread. */
  BasePredicate compile() {
    BasePredicate predicate =
        Predicate$.MODULE$.create(exact, CollectionConverters.asScala(attributes).toSeq());
    predicate.initialize(0);
    return predicate;
  }
}
