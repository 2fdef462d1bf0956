package dev.serac.extensions.ddl;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.ResolvedProcedure;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A statement dressed as the CALL of a procedure without arguments, in a catalog that holds only
 * it. Spark runs that once, as it would a command, and Serac needs no plan classes of its own.
 */
public final class StatementCall implements ProcedureCatalog, UnboundProcedure, BoundProcedure {
  private final SparkSession session;
  private final Statement statement;

  private StatementCall(SparkSession session, Statement statement) {
    this.session = session;
    this.statement = statement;
  }

  public static LogicalPlan plan(SparkSession session, Statement statement) {
    StatementCall call = new StatementCall(session, statement);
    return new Call(
        new ResolvedProcedure(call, call.identifier(), call),
        CollectionConverters.asScala(List.<Expression>of()).toSeq(),
        true);
  }

  @Override
  public Iterator<Scan> call(InternalRow arguments) {
    try {
      statement.run(session);
    } catch (AnalysisException e) {
      // Only Java takes it for checked, and Spark's clients know its error conditions.
      ExceptionUtils.<RuntimeException>rethrow(e);
    }
    return Collections.emptyIterator();
  }

  @Override
  public String name() {
    return "serac";
  }

  @Override
  public String description() {
    return statement.toString();
  }

  @Override
  public BoundProcedure bind(StructType arguments) {
    return this;
  }

  @Override
  public ProcedureParameter[] parameters() {
    return new ProcedureParameter[0];
  }

  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {}

  @Override
  public UnboundProcedure loadProcedure(Identifier identifier) {
    return this;
  }

  @Override
  public Identifier[] listProcedures(String[] namespace) {
    return new Identifier[] {identifier()};
  }

  private Identifier identifier() {
    return Identifier.of(new String[0], statement.getClass().getSimpleName());
  }
}
