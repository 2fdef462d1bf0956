package dev.serac.extensions.parser;

import dev.serac.extensions.ddl.Statement;
import dev.serac.extensions.ddl.StatementCommand;
import dev.serac.extensions.plan.Plans;
import dev.serac.spark.syntax.Parameters;
import dev.serac.spark.syntax.Tokens;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.HybridParameterContext;
import org.apache.spark.sql.catalyst.parser.NamedParameterContext;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.parser.PositionalParameterContext;
import org.apache.spark.sql.internal.VariableSubstitution;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Stands before the session's parser. It is a proxy because Spark adds methods to its parser in
 * minor releases, and a written-out delegate would run their defaults, which drop parameters.
 */
final class ParserProxy implements InvocationHandler {
  private final SparkSession session;
  private final ParserInterface delegate;

  private ParserProxy(SparkSession session, ParserInterface delegate) {
    this.session = session;
    this.delegate = delegate;
  }

  static ParserInterface before(SparkSession session, ParserInterface delegate) {
    return (ParserInterface)
        Proxy.newProxyInstance(
            ParserProxy.class.getClassLoader(),
            new Class<?>[] {ParserInterface.class},
            new ParserProxy(session, delegate));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    Optional<Statement> statement =
        method.getName().startsWith("parsePlan") ? read(arguments) : Optional.empty();
    if (statement.isPresent() && statement.get().isSerac(session)) {
      return new StatementCommand(statement.get());
    }
    try {
      return method.invoke(delegate, arguments);
    } catch (InvocationTargetException e) {
      // Another catalog's table is first offered to Spark and to other extensions. If none knows
      // the statement, running it says what is wrong with the table, not that the syntax is.
      if (statement.isPresent() && e.getCause() instanceof ParseException) {
        return new StatementCommand(statement.get());
      }
      throw e.getTargetException();
    }
  }

  private static Optional<Statement> read(Object[] arguments) {
    String text = new VariableSubstitution().substitute((String) arguments[0]);
    Parameters parameters =
        arguments.length > 1 ? parametersSince41(arguments[1]) : Parameters.NONE;
    return Statements.read(new Tokens(text, parameters));
  }

  private static Parameters parametersSince41(Object context) {
    if (context instanceof NamedParameterContext named) {
      return new Parameters(CollectionConverters.asJava(named.params()), List.of());
    }
    if (context instanceof PositionalParameterContext positional) {
      return new Parameters(Map.of(), Plans.list(positional.params()));
    }
    if (context instanceof HybridParameterContext hybrid) {
      List<Expression> values = Plans.list(hybrid.args());
      List<String> names = Plans.list(hybrid.paramNames());
      Map<String, Expression> byName = new HashMap<>();
      for (int i = 0; i < Math.min(names.size(), values.size()); i++) {
        byName.put(names.get(i), values.get(i));
      }
      return new Parameters(byName, values);
    }
    return Parameters.NONE;
  }
}
