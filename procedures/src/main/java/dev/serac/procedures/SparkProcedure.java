package dev.serac.procedures;

import dev.serac.spark.SeracCatalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A {@link Procedure} as Spark calls it. Spark checks, orders and casts the arguments. */
record SparkProcedure(Procedure procedure, SeracCatalog catalog) implements UnboundProcedure {
  @Override
  public String name() {
    return procedure.signature().name();
  }

  @Override
  public String description() {
    String parameters =
        procedure.signature().parameters().stream()
            .map(
                each ->
                    (each.isRequired() ? "%s %s" : "[%s %s]")
                        .formatted(each.name(), each.type().sql()))
            .collect(Collectors.joining(", "));
    return procedure.signature().description() + " Arguments: " + parameters;
  }

  @Override
  public BoundProcedure bind(StructType arguments) {
    Map<String, String> spellings = new HashMap<>();
    int positional = 0;
    for (StructField argument : arguments.fields()) {
      if (argument.metadata().contains(ProcedureParameter.BY_NAME_METADATA_KEY)) {
        spellings.put(argument.name().toLowerCase(Locale.ROOT), argument.name());
      } else {
        positional++;
      }
    }
    List<Parameter<?>> all = procedure.signature().parameters();
    List<Parameter<?>> used = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (i < positional || all.get(i).isRequired() || spellings.containsKey(all.get(i).name())) {
        used.add(all.get(i));
      }
    }
    // Spark analyses each default as a query of its own, which can take longer than the procedure.
    // So it sees the unused parameters only where it is about to list them in an error.
    long named = all.stream().filter(each -> spellings.containsKey(each.name())).count();
    boolean fits = named == spellings.size() && used.size() == arguments.size();
    return new Bound(this, fits ? used : all, spellings, fits);
  }

  private record Bound(
      SparkProcedure unbound,
      List<Parameter<?>> declared,
      Map<String, String> spellings,
      boolean allAreGiven)
      implements BoundProcedure {
    @Override
    public String name() {
      return unbound.name();
    }

    @Override
    public String description() {
      return unbound.description();
    }

    @Override
    public boolean isDeterministic() {
      return false;
    }

    @Override
    public ProcedureParameter[] parameters() {
      return declared.stream().map(this::toSpark).toArray(ProcedureParameter[]::new);
    }

    private ProcedureParameter toSpark(Parameter<?> parameter) {
      // Spark accepts RETAIN_LAST for retain_last, and then drops its value in silence.
      String name = spellings.getOrDefault(parameter.name(), parameter.name());
      ProcedureParameter.Builder builder = ProcedureParameter.in(name, parameter.type());
      return (allAreGiven || parameter.isRequired() ? builder : builder.defaultValue("NULL"))
          .build();
    }

    @Override
    public Iterator<Scan> call(InternalRow input) {
      Map<String, Object> arguments = new HashMap<>();
      for (int i = 0; i < declared.size(); i++) {
        if (!input.isNullAt(i)) {
          arguments.put(declared.get(i).name(), input.get(i, declared.get(i).type()));
        }
      }
      Procedure procedure = unbound.procedure();
      if (!procedure.fitsInTransaction()) {
        unbound.catalog().refuseInTransaction(name());
      }
      InternalRow[] rows =
          procedure.run(new Call(name(), unbound.catalog(), arguments)).stream()
              .map(ResultRow::toSpark)
              .toArray(InternalRow[]::new);
      return List.<Scan>of(new Rows(procedure.signature().result(), rows)).iterator();
    }
  }

  private record Rows(StructType readSchema, InternalRow[] rows) implements LocalScan {}
}
