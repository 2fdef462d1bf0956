package dev.serac.catalog.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Throwables;
import com.google.common.reflect.Reflection;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.SampleTables;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The protocol's corners, against a server that plays a script. {@code it/} has a real one. */
class RestCatalogTest {
  private static final TableName NAME = new TableName(List.of("a", "b c"), "t/1");
  private static final TableMetadata METADATA = SampleTables.empty(2, "s3://lake/t");
  private static final String NO_CONFIG = "{'defaults':{},'overrides':{}}";
  private static final int HANG_UP = 0;

  private record Answer(int status, String body) {}

  private record Seen(String line, Headers headers, String body) {}

  private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
  private final List<Seen> seen = new CopyOnWriteArrayList<>();
  private CatalogOptions storageOptions;
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void listsFollowThePrefixAndAllPages() {
    play(200, "{'defaults':{'prefix':'no'},'overrides':{'prefix':'p/q'}}");
    play(200, "{'identifiers':[{'name':'y'}],'next-page-token':'n&1'}");
    play(200, "{'identifiers':[{'name':'x'}],'next-page-token':null}");
    Catalog catalog = open(Map.of("warehouse", "my lake", "header.X-Team", "north"));

    assertEquals(
        List.of("x", "y"),
        catalog.listTables(NAME.namespace()).stream().map(TableName::name).toList());
    assertEquals("GET /v1/config?warehouse=my%20lake", seen.get(0).line());
    assertEquals("GET /v1/p/q/namespaces/a%1Fb%20c/tables?pageToken=n%261", seen.get(2).line());
    assertEquals("north", seen.get(2).headers().getFirst("X-Team"));
    assertTrue(catalog.options().warehouse().isEmpty());
  }

  @Test
  void anEndpointThatIsNotAdvertisedIsNotCalled() {
    play(200, NO_CONFIG);

    assertTrue(open(Map.of()).views().find(NAME).isEmpty());
    assertEquals(1, seen.size());
  }

  @Test
  void aChangeThatIsNotAdvertisedIsRefused() {
    play(
        200,
        "{'defaults':{},'endpoints':['DELETE /v1/{prefix}/namespaces/{namespace}/tables/{table}']}");
    play(200, "{}");
    Catalog catalog = open(Map.of());

    assertTrue(catalog.dropTable(NAME));
    assertEquals(ErrorCode.UNSUPPORTED, failure(() -> catalog.renameTable(NAME, NAME)).code());
    assertFalse(catalog.commitsSeveralTables());
    assertEquals(2, seen.size());
  }

  @Test
  void tokensFromTheServerAreUsedForTheCatalogAndForATable() {
    play(200, "{'overrides':{'token':'catalog'}}");
    play(200, table("'config':{'token':'table'}"));
    play(200, table("'config':{}"));
    Catalog catalog = open(Map.of("token", "mine"));

    catalog.commit(TableCommit.of(catalog.loadTable(NAME), SampleTables.append(METADATA, 1)));

    assertEquals(
        List.of("Bearer mine", "Bearer catalog", "Bearer table"),
        seen.stream().map(request -> request.headers().getFirst("Authorization")).toList());
  }

  @ParameterizedTest
  @CsvSource({"1440, first", "5, second"})
  void keysAreKeptOnlyWhileTheyHaveLongToLive(int minutes, String used) {
    long expiry = Instant.now().plus(Duration.ofMinutes(minutes)).toEpochMilli();
    play(200, NO_CONFIG);
    for (String key : List.of("first", "second")) {
      String keys = "'config':{'s3.access-key-id':'%s','s3.session-token-expires-at-ms':'%d'}";
      play(200, table(keys.formatted(key, expiry)));
    }
    Catalog catalog = open(Map.of());

    catalog.loadTable(NAME);

    assertEquals(used, keyFor(catalog.loadTable(NAME).storage(), "s3://lake/t/1"));
  }

  @Test
  void anExpiredTokenIsReplaced() {
    play(200, "{'access_token':'one','expires_in':3600}");
    play(200, NO_CONFIG);
    play(401, "{}");
    play(200, "{'access_token':'two'}");
    play(404, "{}");

    assertFalse(open(Map.of("credential", "me:s&cret")).tableExists(NAME));
    assertEquals(
        "grant_type=client_credentials&client_id=me&client_secret=s%26cret&scope=catalog",
        seen.get(0).body());
    assertEquals("Bearer two", seen.get(4).headers().getFirst("Authorization"));
  }

  @Test
  void aRefusedLoginNamesTheKeyButNotTheSecret() {
    play(401, "{'error':{'message':'who?'}}");

    SeracException error = failure(() -> open(Map.of("token", "hunter2")).tableExists(NAME));

    assertEquals(ErrorCode.ACCESS_DENIED, error.code());
    assertTrue(error.getMessage().contains("spark.sql.catalog.lake.token"));
    assertFalse(Throwables.getStackTraceAsString(error).contains("hunter2"));
  }

  @Test
  void sigV4SignsOnTopOfAToken() {
    play(200, NO_CONFIG);

    open(Map.of(
            "rest.auth.type",
            "SigV4",
            "rest.signing-name",
            "glue",
            "rest.signing-region",
            "eu-west-1",
            "rest.access-key-id",
            "KEY",
            "rest.secret-access-key",
            "secret",
            "token",
            "t"))
        .options();

    Headers headers = seen.get(0).headers();
    assertTrue(
        headers
            .getFirst("Authorization")
            .matches("AWS4-HMAC-SHA256 Credential=KEY/\\d+/eu-west-1/glue/.*"));
    assertEquals("Bearer t", headers.getFirst("Original-Authorization"));
  }

  @Test
  void theMostSpecificCredentialsReachTheStorage() {
    play(200, NO_CONFIG);
    play(
        200,
        table(
            """
        'config':{'s3.access-key-id':'any','s3.endpoint':'e'},'storage-credentials':[
          {'prefix':'s3://lake/t/','config':{'s3.access-key-id':'own'}},
          {'prefix':'s3://lake/t2/','config':{'s3.access-key-id':'other'}},
          {'prefix':'s3','config':{'s3.access-key-id':'wide'}}]"""));

    Storage storage = open(Map.of("s3.session-token", "of other keys")).loadTable(NAME).storage();

    assertEquals("own", keyFor(storage, "s3a://lake/t/data/1"));
    assertEquals("other", keyFor(storage, "s3://lake/t2/1"));
    assertEquals("wide", keyFor(storage, "s3://lake/t3/1"));
    assertEquals("any", keyFor(storage, "gs://lake/t/1"));
    assertEquals(Optional.of("e"), storageOptions.text("s3.endpoint"));
    assertEquals(Optional.empty(), storageOptions.text("s3.session-token"));
    assertEquals("GET /v1/namespaces/a%1Fb%20c/tables/t%2F1", seen.get(1).line());
  }

  @Test
  void aTableWithReadRestrictionsIsRefused() {
    play(200, NO_CONFIG);
    play(200, table("'read-restrictions':{'required-row-filter':false}"));

    assertEquals(ErrorCode.UNSUPPORTED, failure(() -> open(Map.of()).loadTable(NAME)).code());
  }

  @ParameterizedTest
  @CsvSource({
    "409, COMMIT_REJECTED",
    "403, ACCESS_DENIED",
    "500, COMMIT_OUTCOME_UNKNOWN",
    "504, COMMIT_OUTCOME_UNKNOWN",
    "200, COMMIT_OUTCOME_UNKNOWN",
    HANG_UP + ", COMMIT_OUTCOME_UNKNOWN"
  })
  void aCommitIsSentAgainOnlyAfterThrottling(int status, ErrorCode outcome) {
    play(200, NO_CONFIG);
    play(429, "{}");
    play(status, "<html>");
    Table base = new Table(NAME, "s3://lake/t/0.metadata.json", METADATA, Storages.local());

    SeracException error =
        failure(
            () -> open(Map.of()).commit(TableCommit.of(base, SampleTables.append(METADATA, 1))));

    assertEquals(outcome, error.code());
    assertEquals(3, seen.size());
  }

  @Test
  void aReadIsRepeatedWhileTheServerIsUnavailable() {
    play(503, "");
    play(200, NO_CONFIG);
    play(200, table("'config':{}"));

    assertEquals(METADATA, open(Map.of()).loadTable(NAME).metadata());
  }

  private Catalog open(Map<String, String> more) {
    String uri = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    return new RestCatalog(
        new CatalogOptions("lake", Map.of("uri", uri)).with(more),
        options -> {
          storageOptions = options;
          byte[] key = options.text("s3.access-key-id").orElse("").getBytes(UTF_8);
          return Reflection.newProxy(Storage.class, (storage, method, arguments) -> key);
        });
  }

  /** The storages of these tests answer every read with their key. */
  private static String keyFor(Storage storage, String location) {
    return new String(storage.readAll(location), UTF_8);
  }

  private void play(int status, String json) {
    script.add(new Answer(status, json.replace('\'', '"')));
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
      seen.add(
          new Seen(
              line,
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      Answer answer = script.remove();
      if (answer.status() != HANG_UP) {
        exchange.getResponseHeaders().add("Retry-After", "0");
        exchange.sendResponseHeaders(answer.status(), 0);
        exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
      }
    }
  }

  private static String table(String moreFields) {
    String metadata = new String(TableMetadataJson.write("m.json", METADATA), UTF_8);
    return "{'metadata-location':'m.json','metadata':" + metadata + "," + moreFields + "}";
  }

  private static SeracException failure(Executable call) {
    return assertThrows(SeracException.class, call);
  }
}
