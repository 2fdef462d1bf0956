package dev.serac.catalog.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Namespaces;
import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.catalog.TableName;
import dev.serac.catalog.Views;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.Json;
import dev.serac.format.json.LayoutJson;
import dev.serac.format.json.SchemaJson;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.format.json.UpdateJson;
import dev.serac.format.properties.TableProperties;
import dev.serac.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A catalog whose server applies the updates and writes the metadata files. */
public final class RestCatalog implements Catalog {
  /** The location of a new table or view until the server has given it one. */
  static final String SERVERS_CHOICE = "(chosen by the server)";

  private static final String TRANSACTIONS = "transactions/commit";

  private final String name;
  private final Supplier<Server> server;
  private final Supplier<Storage> storage;
  private final TableStorages tableStorages;
  // Every commit follows a load, so a table's token is always a fresh one.
  private final Cache<TableName, String> tableTokens =
      CacheBuilder.newBuilder().maximumSize(1000).build();

  public RestCatalog(CatalogOptions options, Function<CatalogOptions, Storage> storages) {
    String unused = Server.root(options);
    name = options.catalogName();
    server = Suppliers.memoize(() -> Server.connect(options));
    storage = Suppliers.memoize(() -> storages.apply(server.get().options()));
    tableStorages = new TableStorages(storages);
  }

  @Override
  public String name() {
    return name;
  }

  /** Without a warehouse that is only the server's name for a catalog, and no folder. */
  @Override
  public CatalogOptions options() {
    CatalogOptions options = server.get().options();
    boolean isFolder =
        options.text("warehouse").filter(text -> text.matches("([\\w+.-]+:)?/.*")).isPresent();
    return isFolder ? options : options.with(Map.of("warehouse", ""));
  }

  @Override
  public Storage storage() {
    return storage.get();
  }

  @Override
  public Namespaces namespaces() {
    return new RestNamespaces(server.get());
  }

  @Override
  public Views views() {
    return new RestViews(server.get(), new Resources(server.get(), ObjectKind.VIEW));
  }

  @Override
  public List<TableName> listTables(List<String> namespace) {
    return tables().list(namespace);
  }

  @Override
  public boolean tableExists(TableName table) {
    return tables().exists(table);
  }

  @Override
  public Optional<Table> findTable(TableName table) {
    return tables().find(table).map(result -> loaded(table, result));
  }

  @Override
  public String newTableLocation(TableName table) {
    return SERVERS_CHOICE;
  }

  /** Not every server can stage a table, and an empty one does not need it. */
  @Override
  public Optional<Table> createDirectly(TableName table, TableMetadata initial) {
    String path = tables().collection(table.namespace());
    try {
      Reply reply = server.get().post(table, path, creation(table, initial));
      return Optional.of(loaded(table, tables().created(table, reply)));
    } catch (SeracException failure) {
      if (failure.code() != ErrorCode.COMMIT_OUTCOME_UNKNOWN) {
        throw failure;
      }
      Optional<Table> found =
          findTable(table)
              .filter(now -> now.metadata().snapshots().isEmpty())
              .filter(now -> now.metadata().schema().equals(initial.schema()));
      return Optional.of(found.orElseThrow(() -> failure));
    }
  }

  @Override
  public Table stageCreate(TableName table, TableMetadata initial) {
    ObjectNode body = creation(table, initial).put("stage-create", true);
    Reply reply = server.get().ask(tables().collection(table.namespace()), body);
    Table staged = loaded(table, tables().created(table, reply));
    return new Table(table, null, staged.metadata(), staged.storage());
  }

  private static ObjectNode creation(TableName table, TableMetadata initial) {
    ObjectNode body = Json.object().put("name", table.name());
    if (!initial.location().equals(SERVERS_CHOICE)) {
      body.put("location", initial.location());
    }
    body.set("schema", SchemaJson.write(initial.schema()));
    body.set("partition-spec", LayoutJson.write(initial.spec()));
    body.set("write-order", LayoutJson.write(initial.sortOrder()));
    body.set(
        "properties",
        Json.object(initial.properties())
            .put(TableProperties.FORMAT_VERSION.key(), String.valueOf(initial.formatVersion())));
    return body;
  }

  @Override
  public boolean commitsSeveralTables() {
    return server.get().offers("POST", TRANSACTIONS);
  }

  @Override
  public List<Table> commit(List<TableCommit> commits) {
    List<TableName> names = commits.stream().map(TableCommit::name).toList();
    Reply reply = commits.size() == 1 ? sendOne(commits.get(0)) : sendSeveral(names, commits);
    if (!reply.isSuccess()) {
      throw refusal(commits, reply);
    }
    try {
      return commits.size() == 1
          ? List.of(committed(commits.get(0), reply.json()))
          : names.stream().map(this::loadTable).toList();
    } catch (SeracException e) {
      // Any other failure would tell the caller that it may delete the commit's files.
      throw CatalogErrors.outcomeUnknown(names, "its reply could not be read", e);
    }
  }

  @Override
  public Table registerTable(TableName table, String metadataLocation) {
    ObjectNode body =
        Json.object().put("name", table.name()).put("metadata-location", metadataLocation);
    Reply reply =
        server.get().post(table, server.get().pathOf(table.namespace()) + "/register", body);
    if (reply.status() == 404 && !reply.errorType().contains("Namespace")) {
      throw RestErrors.refused(options(), metadataLocation, reply);
    }
    return loaded(table, tables().created(table, reply));
  }

  @Override
  public boolean dropTable(TableName table) {
    return tables().drop(table);
  }

  @Override
  public void renameTable(TableName from, TableName to) {
    tables().rename(from, to);
  }

  /** All catalogs share one HTTP client, which closes its own idle connections. */
  @Override
  public void close() {}

  private Resources tables() {
    return new Resources(server.get(), ObjectKind.TABLE);
  }

  private Reply sendOne(TableCommit commit) {
    String token = tableTokens.getIfPresent(commit.name());
    Server sender = token == null ? server.get() : server.get().withToken(token);
    return sender.post(commit.name(), tables().pathOf(commit.name()), request(commit));
  }

  private Reply sendSeveral(List<TableName> names, List<TableCommit> commits) {
    if (!commitsSeveralTables()) {
      throw CatalogErrors.severalTables(options());
    }
    JsonNode body = Json.object().set("table-changes", Json.array(commits, RestCatalog::request));
    return server.get().post(names, TRANSACTIONS, body);
  }

  private static JsonNode request(TableCommit commit) {
    ObjectNode body = Json.object();
    body.set("identifier", Resources.identifier(commit.name()));
    body.set("requirements", Json.array(commit.requirements(), UpdateJson::write));
    return body.set("updates", Json.array(commit.updates(), UpdateJson::write));
  }

  private SeracException refusal(List<TableCommit> commits, Reply reply) {
    TableName first = commits.get(0).name();
    for (TableCommit commit : commits) {
      Table base = commit.base();
      if (base == null
          && reply.status() == 409
          && (commits.size() == 1 || tableExists(commit.name()))) {
        return CatalogErrors.tableExists(commit.name());
      }
      if (base == null && reply.status() == 404 && commits.size() == 1) {
        return CatalogErrors.namespaceNotFound(first.namespace());
      }
      // Servers call a sequence number that another branch has just taken a bad request.
      if (base != null && (reply.status() == 400 || reply.status() == 404) && hasMoved(base)) {
        return CatalogErrors.rejected(commit.name());
      }
    }
    Object subject = commits.size() == 1 ? first : commits.stream().map(TableCommit::name).toList();
    Optional<TableCommit> creation = commits.stream().filter(c -> c.base() == null).findFirst();
    if (reply.status() == 404 && creation.isPresent()) {
      return RestErrors.noCreationWithOthers(creation.get().name(), reply);
    }
    return reply.status() == 409
        ? RestErrors.conflict(subject, reply)
        : RestErrors.refused(options(), subject, reply);
  }

  private boolean hasMoved(Table base) {
    return findTable(base.name())
        .filter(now -> Objects.equals(now.metadataLocation(), base.metadataLocation()))
        .isEmpty();
  }

  /** The reply to a commit has no credentials, so a new table is loaded to get them. */
  private Table committed(TableCommit commit, JsonNode result) {
    Table base = commit.base();
    return base == null
        ? loadTable(commit.name())
        : new Table(base.name(), location(result), metadata(result), base.storage());
  }

  private Table loaded(TableName table, JsonNode result) {
    if (!result.path("read-restrictions").isEmpty()) {
      throw RestErrors.restricted(table, "read restrictions");
    }
    CatalogOptions ofTable = server.get().options().with(Json.strings(result, "config"));
    if (ofTable.text("scan-planning-mode").filter("server"::equalsIgnoreCase).isPresent()) {
      throw RestErrors.restricted(table, "scan planning on the server");
    }
    if (result.at("/config/token").isTextual()) {
      tableTokens.put(table, result.at("/config/token").asText());
    } else {
      tableTokens.invalidate(table);
    }
    TableMetadata metadata = metadata(result);
    Storage files = tableStorages.of(server.get().options(), metadata.location(), result);
    return new Table(table, location(result), metadata, files);
  }

  private static TableMetadata metadata(JsonNode result) {
    return TableMetadataJson.read(
        location(result), result.path("metadata").toString().getBytes(UTF_8));
  }

  private static String location(JsonNode result) {
    return result.path("metadata-location").asText("");
  }
}
