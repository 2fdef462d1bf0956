package dev.serac.catalog.jdbc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Catalogs;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.SampleTables;
import dev.serac.format.Update;
import dev.serac.format.Updates;
import dev.serac.format.view.ViewMetadata;
import dev.serac.format.view.ViewVersion;
import dev.serac.storage.Locations;
import dev.serac.storage.Storages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to JDBC. The contract of all catalogs is tested in {@code it/}. */
class JdbcCatalogTest {
  private static final TableName NAME = new TableName(List.of("db"), "t");

  private final List<Catalog> opened = new ArrayList<>();
  @TempDir Path folder;

  @AfterEach
  void close() {
    opened.forEach(Catalog::close);
  }

  @Test
  void aWarehouseAloneGivesAnEmbeddedCatalog() {
    Path warehouse = folder.resolve("new ?#% lake");
    create(open("Warehouse= " + warehouse + "/"));

    assertTrue(Files.exists(warehouse.resolve("catalog.db")));
    assertTrue(open("warehouse=" + warehouse).tableExists(NAME));
  }

  @Test
  void layoutV0IsUpgradedOnlyOnRequest() {
    create(open("jdbc.schema-version=V0"));
    ViewVersion version =
        new ViewVersion(0, 0, 0, Map.of(), Map.of("spark", "SELECT 1"), List.of(), null, List.of());
    ViewMetadata view = ViewMetadata.create(folder + "/v", SampleTables.SCHEMA, version, Map.of());
    TableName viewName = new TableName(List.of("db"), "v");

    SeracException refusal =
        assertThrows(SeracException.class, () -> open("").views().create(viewName, view));
    Catalog upgraded = open("jdbc.schema-version=v1");
    upgraded.views().create(viewName, view);

    assertTrue(refusal.getMessage().contains("jdbc.schema-version=V1"));
    assertEquals(List.of(NAME), upgraded.listTables(List.of("db")));
    assertEquals(List.of(viewName), upgraded.views().list(List.of("db")));
  }

  @Test
  void strictModeNeedsTheNamespace() {
    Catalog catalog = open("jdbc.strict-mode=true");

    assertEquals(
        ErrorCode.NAMESPACE_NOT_FOUND,
        assertThrows(SeracException.class, () -> create(catalog)).code());
  }

  @Test
  void ownCommitsAreNotReadBack() {
    Catalog catalog = open("uri=jdbc:sqlite::memory:");
    Table table = set(catalog, create(catalog), Map.of("k", "v"));

    assertSame(table, catalog.loadTable(NAME));
  }

  @Test
  void oldAndRejectedMetadataFilesAreDeleted() {
    Catalog catalog = open("");
    Table first = create(catalog);
    Map<String, String> keepOne =
        Map.of(
            "write.metadata.delete-after-commit.enabled",
            "true",
            "write.metadata.previous-versions-max",
            "1");
    set(catalog, set(catalog, set(catalog, first, keepOne), Map.of()), Map.of());
    assertThrows(SeracException.class, () -> set(catalog, first, Map.of()));

    List<String> numbers = new ArrayList<>();
    catalog
        .storage()
        .list(
            first.metadata().location(),
            file -> numbers.add(Locations.name(file.location()).substring(0, 5)));

    assertEquals(List.of("00002", "00003"), numbers.stream().sorted().toList());
  }

  @Test
  void aLockedDatabaseRefusesACommitForCertain() throws Exception {
    Catalog catalog = open("jdbc.busy_timeout=1");
    Table table = create(catalog);
    try (var other = new Endpoint(catalog.options()).connect();
        var lock = other.createStatement()) {
      lock.execute("BEGIN EXCLUSIVE");

      SeracException error =
          assertThrows(SeracException.class, () -> set(catalog, table, Map.of()));

      assertEquals(ErrorCode.CATALOG_UNAVAILABLE, error.code());
    }
    assertEquals(table.metadataLocation(), catalog.loadTable(NAME).metadataLocation());
  }

  @Test
  void damageNamesTheTableTheFileAndAWayBack() throws IOException {
    String file = create(open("")).metadataLocation();
    Files.writeString(Path.of(file), "{\"format-version\":");
    Catalog catalog = open("");

    String message = assertThrows(SeracException.class, () -> catalog.loadTable(NAME)).getMessage();

    assertTrue(
        message.contains("db.t") && message.contains(file) && message.contains("register_table"),
        message);
    assertTrue(catalog.dropTable(NAME));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type=jbdc                              | spark.sql.catalog.lake.type
          catalog-impl=com.acme.Catalog          | spark.sql.catalog.lake.catalog-impl
          warehouse=                             | spark.sql.catalog.lake.warehouse
          warehouse=s3://bucket/lake             | spark.sql.catalog.lake.uri
          uri=postgresql://u:hunter2@localhost/x | is not a JDBC URI
          uri=jdbc:acme://u:hunter2@localhost/x  | No JDBC driver accepts jdbc:acme://localhost/x
          uri=jdbc:acme:x;password=hunter2       | --jars
          type=glue                              | rest.signing-name=glue
          clients=none                           | spark.sql.catalog.lake.clients
          """)
  void badConfigurationNamesTheKeyAndNoSecret(String option, String expected) {
    SeracException error = assertThrows(SeracException.class, () -> open(option).tableExists(NAME));

    assertTrue(error.getMessage().contains(expected), error.getMessage());
    assertFalse(Throwables.getStackTraceAsString(error).contains("hunter2"));
  }

  private Catalog open(String option) {
    Map<String, String> options = new HashMap<>(Map.of("warehouse", folder.toString()));
    if (!option.isEmpty()) {
      List<String> pair = Splitter.on('=').limit(2).splitToList(option);
      options.keySet().removeIf(pair.get(0)::equalsIgnoreCase);
      options.put(pair.get(0), pair.get(1));
    }
    Catalog catalog = Catalogs.open(new CatalogOptions("lake", options), Storages.local());
    opened.add(catalog);
    return catalog;
  }

  private static Table create(Catalog catalog) {
    return catalog.commit(
        TableCommit.create(
            NAME, Updates.creating(SampleTables.empty(2, catalog.newTableLocation(NAME)))));
  }

  private static Table set(Catalog catalog, Table base, Map<String, String> properties) {
    return catalog.commit(TableCommit.of(base, List.of(new Update.SetProperties(properties))));
  }
}
