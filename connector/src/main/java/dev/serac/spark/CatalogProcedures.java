package dev.serac.spark;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.error.Spelling;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;

/** The namespace {@code system} of a catalog: what every {@link ProcedureProvider} offers. */
final class CatalogProcedures {
  private static final String NAMESPACE = "system";
  private static final List<ProcedureProvider> PROVIDERS =
      ServiceLoader.load(ProcedureProvider.class, ProcedureProvider.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private CatalogProcedures() {}

  static UnboundProcedure load(SeracCatalog catalog, Identifier identifier) {
    List<UnboundProcedure> all = all(catalog);
    return all.stream()
        .filter(procedure -> isSystem(identifier.namespace()))
        .filter(procedure -> procedure.name().equalsIgnoreCase(identifier.name()))
        .findFirst()
        .orElseThrow(() -> notFound(catalog, identifier, all));
  }

  static Identifier[] list(SeracCatalog catalog, String[] namespace) {
    if (namespace.length > 0 && !isSystem(namespace)) {
      return new Identifier[0];
    }
    return all(catalog).stream()
        .map(UnboundProcedure::name)
        .sorted()
        .map(name -> Identifier.of(new String[] {NAMESPACE}, name))
        .toArray(Identifier[]::new);
  }

  private static List<UnboundProcedure> all(SeracCatalog catalog) {
    return PROVIDERS.stream().flatMap(each -> each.proceduresOf(catalog).stream()).toList();
  }

  private static boolean isSystem(String[] namespace) {
    return namespace.length == 1 && namespace[0].equalsIgnoreCase(NAMESPACE);
  }

  private static SeracException notFound(
      SeracCatalog catalog, Identifier identifier, List<UnboundProcedure> all) {
    String home = catalog.name() + "." + NAMESPACE;
    List<String> names = all.stream().map(UnboundProcedure::name).toList();
    String hint =
        Spelling.nearest(identifier.name(), names)
            .map(name -> " Did you mean " + home + "." + name + "?")
            .orElse("");
    return new NoSuchProcedure(
        "Procedure %s not found.%s SHOW PROCEDURES IN %s lists them all."
            .formatted(identifier, hint, home));
  }

  /** Spark would hide the message of any other exception behind one of its own. */
  private static final class NoSuchProcedure extends SeracException implements SparkThrowable {
    private static final long serialVersionUID = 1L;
    private static final String CONDITION = "FAILED_TO_LOAD_ROUTINE";

    NoSuchProcedure(String message) {
      super(ErrorCode.INVALID_ARGUMENT, "[" + CONDITION + "] " + message);
    }

    @Override
    public String getCondition() {
      return CONDITION;
    }
  }
}
