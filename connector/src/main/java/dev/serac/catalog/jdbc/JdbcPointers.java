package dev.serac.catalog.jdbc;

import static dev.serac.catalog.jdbc.JdbcNamespaces.stored;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.TableName;
import dev.serac.catalog.jdbc.Database.Outcome;
import dev.serac.catalog.pointer.Pointers;
import dev.serac.catalog.pointer.Swap;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.properties.ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** The rows of {@code iceberg_tables}. */
final class JdbcPointers implements Pointers {
  private static final String IN_NAMESPACE = " WHERE catalog_name = ? AND table_namespace = ?";
  private static final String NAMED = IN_NAMESPACE + " AND table_name = ?";

  private final CatalogOptions options;
  private final String catalog;
  private final CatalogTables tables;
  private final JdbcNamespaces namespaces;
  private final boolean needsNamespace;

  JdbcPointers(CatalogOptions options, CatalogTables tables, JdbcNamespaces namespaces) {
    this.options = options;
    this.catalog = options.catalogName();
    this.tables = tables;
    this.namespaces = namespaces;
    this.needsNamespace = options.value("jdbc.strict-mode", ValueType.BOOLEAN).orElse(false);
  }

  @Override
  public Optional<String> find(ObjectKind kind, TableName name) {
    Sql select =
        Sql.of(
            "SELECT metadata_location FROM iceberg_tables" + NAMED + ofKind(kind),
            catalog,
            stored(name.namespace()),
            name.name());
    return tables.database().query(select, row -> Optional.ofNullable(row.getString(1))).stream()
        .findFirst()
        .map(location -> location.orElseThrow(() -> JdbcErrors.noMetadataLocation(name)));
  }

  @Override
  public List<TableName> list(ObjectKind kind, List<String> namespace) {
    Sql select =
        Sql.of(
            "SELECT table_name FROM iceberg_tables" + IN_NAMESPACE + ofKind(kind),
            catalog,
            stored(namespace));
    List<TableName> names =
        tables.database().query(select, row -> new TableName(namespace, row.getString(1)));
    if (names.isEmpty()) {
      namespaces.require(namespace);
    }
    return names;
  }

  @Override
  public void swap(List<Swap> swaps) {
    // All writers lock rows in one order, so that two transactions cannot deadlock.
    List<Sql> statements =
        swaps.stream()
            .sorted(Comparator.comparing(swap -> swap.name().toString()))
            .map(swap -> swap.expected() == null ? insert(swap) : update(swap))
            .toList();
    String names =
        swaps.stream().map(swap -> swap.name().toString()).collect(Collectors.joining(", "));
    Outcome outcome;
    try {
      outcome = tables.database().apply(names, statements);
    } catch (SeracException e) {
      if (e.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN
          && landsOnSecondTry(names, statements, swaps, e)) {
        return;
      }
      throw e;
    }
    if (outcome != Outcome.APPLIED) {
      throw refusal(swaps, names);
    }
  }

  @Override
  public boolean drop(ObjectKind kind, TableName name) {
    Sql delete =
        Sql.matching(
            "DELETE FROM iceberg_tables" + NAMED + ofKind(kind),
            catalog,
            stored(name.namespace()),
            name.name());
    return tables.database().apply(name, List.of(delete), () -> find(kind, name).isEmpty())
        == Outcome.APPLIED;
  }

  @Override
  public void rename(ObjectKind kind, TableName from, TableName to) {
    namespaces.require(to.namespace());
    Sql update =
        Sql.matching(
            "UPDATE iceberg_tables SET table_namespace = ?, table_name = ?" + NAMED + ofKind(kind),
            stored(to.namespace()),
            to.name(),
            catalog,
            stored(from.namespace()),
            from.name());
    BooleanSupplier moved = () -> find(kind, from).isEmpty() && find(kind, to).isPresent();
    switch (tables.database().apply(from, List.of(update), moved)) {
      case NO_MATCH -> throw kind.notFound(from);
      case DUPLICATE_KEY -> throw kind.nameTaken(to);
      case APPLIED -> {}
    }
  }

  @Override
  public void close() {
    tables.close();
  }

  /**
   * Swaps can be sent again, since at most one of the two tries finds the expected pointers. Unlike
   * a look at the pointers, that also settles a first try which is still on its way.
   */
  private boolean landsOnSecondTry(
      String names, List<Sql> statements, List<Swap> swaps, SeracException firstFailure) {
    try {
      return tables.database().apply(names, statements) == Outcome.APPLIED
          || swaps.stream().anyMatch(swap -> swap.moves() && rowMentions(swap.name(), swap.next()));
    } catch (SeracException e) {
      firstFailure.addSuppressed(e);
      return false;
    }
  }

  private boolean rowMentions(TableName name, String location) {
    Sql select =
        Sql.of(
            "SELECT 1 FROM iceberg_tables"
                + NAMED
                + " AND (metadata_location = ? OR previous_metadata_location = ?)",
            catalog,
            stored(name.namespace()),
            name.name(),
            location,
            location);
    return !tables.database().query(select, row -> true).isEmpty();
  }

  /** With several swaps, it takes a look to tell which of them failed. */
  private SeracException refusal(List<Swap> swaps, String names) {
    for (Swap swap : swaps) {
      if (swaps.size() == 1 || !holds(swap)) {
        return swap.refusal();
      }
    }
    return CatalogErrors.rejected(names);
  }

  private boolean holds(Swap swap) {
    Optional<String> found =
        find(ObjectKind.TABLE, swap.name()).or(() -> find(ObjectKind.VIEW, swap.name()));
    return found.equals(Optional.ofNullable(swap.expected()));
  }

  private Sql insert(Swap swap) {
    List<String> namespace = swap.name().namespace();
    JdbcNamespaces.checkStorable(namespace);
    if (needsNamespace) {
      namespaces.require(namespace);
    }
    String insert =
        "INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, metadata_location";
    if (tables.holdsViews()) {
      insert += ", iceberg_type) VALUES (?, ?, ?, ?, '" + swap.kind() + "')";
    } else if (swap.kind() == ObjectKind.TABLE) {
      insert += ") VALUES (?, ?, ?, ?)";
    } else {
      throw JdbcErrors.noViews(options);
    }
    return Sql.matching(insert, catalog, stored(namespace), swap.name().name(), swap.next());
  }

  /** One that moves nothing still locks the row, so the table stays as read until the commit. */
  private Sql update(Swap swap) {
    String previous = swap.moves() ? "previous_metadata_location = metadata_location, " : "";
    return Sql.matching(
        "UPDATE iceberg_tables SET "
            + previous
            + "metadata_location = ?"
            + NAMED
            + " AND metadata_location = ?",
        swap.next(),
        catalog,
        stored(swap.name().namespace()),
        swap.name().name(),
        Objects.requireNonNull(swap.expected()));
  }

  private String ofKind(ObjectKind kind) {
    if (!tables.holdsViews()) {
      return kind == ObjectKind.TABLE ? "" : " AND 1 = 0";
    }
    // Rows from before an upgrade, and PyIceberg's, have no type.
    return kind == ObjectKind.TABLE
        ? " AND (iceberg_type = 'TABLE' OR iceberg_type IS NULL)"
        : " AND iceberg_type = 'VIEW'";
  }
}
