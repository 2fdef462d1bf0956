package dev.serac.procedures;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.spark.SeracCatalog;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.Conditions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.jdk.javaapi.CollectionConverters;

/** One run of a procedure: its arguments, and the catalog and session that it runs in. */
public final class Call {
  private static final Logger LOG = LoggerFactory.getLogger(Call.class);
  private static final String JOB_DESCRIPTION = "spark.job.description";

  /** A commit's own base, which may be newer than the table that was opened, and its result. */
  public record Committed(Table before, Table after) {}

  private final String procedureName;
  private final SeracCatalog catalog;
  private final Map<String, Object> arguments;
  private final SparkSession spark = SparkSession.active();

  Call(String procedureName, SeracCatalog catalog, Map<String, Object> arguments) {
    this.procedureName = procedureName;
    this.catalog = catalog;
    this.arguments = arguments;
  }

  /** For a procedure's work where no user has called it. */
  public static Call withoutArguments(String name, SeracCatalog catalog) {
    return new Call(name, catalog, Map.of());
  }

  public String procedureName() {
    return procedureName;
  }

  public SeracCatalog catalog() {
    return catalog;
  }

  public SparkSession spark() {
    return spark;
  }

  public JavaSparkContext sparkContext() {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** Empty if the argument was left out or is NULL. */
  public <T> Optional<T> find(Parameter<T> parameter) {
    return Optional.ofNullable(arguments.get(parameter.name())).map(parameter.fromSpark());
  }

  public <T> T get(Parameter<T> parameter) {
    return find(parameter)
        .orElseThrow(() -> ProcedureErrors.isNull(procedureName, parameter.name()));
  }

  public Optional<Integer> findPositive(Parameter<Integer> parameter) {
    Optional<Integer> value = find(parameter);
    if (value.isPresent() && value.get() < 1) {
      throw invalid("%s must be at least 1, but is %d.".formatted(parameter.name(), value.get()));
    }
    return value;
  }

  public boolean isDryRun() {
    return find(Parameter.DRY_RUN).orElse(false);
  }

  /** The table of the argument {@code table}, as it is now. */
  public OpenTable openTable() {
    return catalog.open(identifier(Parameter.TABLE));
  }

  /** The argument {@code where}, for choosing files: every row that it matches matches this. */
  public Expression fileFilter(OpenTable table) {
    return find(Parameter.WHERE)
        .map(text -> Conditions.resolve(text, SparkTypes.toSpark(table.schema())))
        .map(condition -> SparkFilters.weaken(table.schema(), condition))
        .orElse(Expression.TRUE);
  }

  /** A name in this procedure's catalog, which it may or may not start with. */
  public Identifier identifier(Parameter<String> parameter) {
    String text = get(parameter);
    if (text.isBlank()) {
      throw ProcedureErrors.emptyName(parameter.name());
    }
    List<String> parts =
        CollectionConverters.asJava(CatalystSqlParser$.MODULE$.parseMultipartIdentifier(text));
    CatalogManager catalogs = spark.sessionState().catalogManager();
    if (parts.size() > 1 && parts.get(0).equalsIgnoreCase(catalog.name())) {
      parts = parts.subList(1, parts.size());
    } else if (parts.size() > 2 && catalogs.isCatalogRegistered(parts.get(0))) {
      throw ProcedureErrors.otherCatalog(procedureName, catalog.name(), text, parts.get(0));
    }
    String[] namespace = parts.subList(0, parts.size() - 1).toArray(String[]::new);
    if (namespace.length == 0) {
      boolean isCurrent = catalogs.currentCatalog().name().equalsIgnoreCase(catalog.name());
      namespace = isCurrent ? catalogs.currentNamespace() : catalog.defaultNamespace();
    }
    return Identifier.of(namespace, parts.get(parts.size() - 1));
  }

  /** Commits a change. Spark's cached plans of the table are refreshed. */
  public Committed commit(OpenTable table, Change change) {
    AtomicReference<Table> before = new AtomicReference<>(table.table());
    Table after =
        table
            .committer()
            .commit(
                table.table(),
                new Change() {
                  @Override
                  public Proposal proposeOn(Table base, Workspace workspace) {
                    before.set(base);
                    return change.proposeOn(base, workspace);
                  }

                  @Override
                  public List<String> ownedFiles() {
                    return change.ownedFiles();
                  }
                });
    return new Committed(Objects.requireNonNull(before.get()), after);
  }

  /** Logs a step of the work, and gives its name to the Spark jobs that this thread runs for it. */
  public <T> T step(String description, Supplier<T> work) {
    String name = procedureName + ": " + description;
    LOG.info("{}", name);
    SparkContext context = spark.sparkContext();
    String outer = context.getLocalProperty(JOB_DESCRIPTION);
    context.setLocalProperty(JOB_DESCRIPTION, name);
    try {
      return work.get();
    } finally {
      context.setLocalProperty(JOB_DESCRIPTION, outer);
    }
  }

  /** The error for an argument that makes no sense. {@code problem} gives cause and remedy. */
  public SeracException invalid(String problem) {
    return ProcedureErrors.invalid(procedureName, problem);
  }
}
