package dev.serac.catalog.hive;

import com.google.common.base.Splitter;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.properties.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** A catalog's options, and the Hadoop configuration under its {@code hadoop.*} options. */
final class HiveSettings {
  static final String URIS = "hive.metastore.uris";
  static final String LOCK_ENABLED = "iceberg.engine.hive.lock-enabled";
  static final String LOCK_TIMEOUT = "iceberg.hive.lock-timeout-ms";

  private static final String DATABASE = "javax.jdo.option.ConnectionURL";
  private static final Pattern THRIFT = Pattern.compile("(?i)thrift://([^\\s/@]+:\\d{1,5})/*");

  private final CatalogOptions options;
  private final Configuration hadoop;

  HiveSettings(CatalogOptions options, Configuration hadoop) {
    this.options = options;
    this.hadoop = new Configuration(hadoop);
    options.withPrefix("hadoop.").forEach(this.hadoop::set);
    options.text("uri").ifPresent(uris -> this.hadoop.set(URIS, checked(uris)));
  }

  CatalogOptions options() {
    return options;
  }

  /** Whether there is a server, a database, or the embedded metastore of Spark's Hive support. */
  boolean namesMetastore() {
    return text(URIS).isPresent()
        || text(DATABASE).isPresent()
        || text("spark.sql.catalogImplementation").equals(Optional.of("hive"));
  }

  /** Only one process can open such a metastore, and it has no tables for locks. */
  boolean isEmbeddedDerby() {
    return text(URIS).isEmpty()
        && text(DATABASE).map(url -> url.matches("jdbc:derby:(?!//).*")).orElse(true);
  }

  /** What the client is made with. */
  Configuration forClient() {
    Configuration configuration = new Configuration(hadoop);
    if (isEmbeddedDerby()) {
      // As Spark does, so that whichever of the two comes first sets the database up.
      configuration.setIfUnset("datanucleus.schema.autoCreateAll", "true");
      configuration.setIfUnset("hive.metastore.schema.verification", "false");
    }
    return configuration;
  }

  /** For messages. A database's URL may hold a password, so it is left out. */
  String address() {
    return text(URIS).orElse("this process");
  }

  int clients() {
    ValueType<Integer> count = ValueType.intFrom(1);
    return options
        .value("clients", count)
        .or(() -> value("iceberg.hive.client-pool-size", count))
        .orElse(5);
  }

  boolean locks(Map<String, String> tableProperties) {
    return TableProperties.HIVE_LOCK_ENABLED
        .in(tableProperties)
        .or(() -> value(LOCK_ENABLED, ValueType.BOOLEAN))
        .orElse(true);
  }

  /** Whether an entry names the classes with which Hive itself reads an Iceberg table. */
  boolean servesHive(Map<String, String> tableProperties) {
    return TableProperties.HIVE_ENABLED
        .in(tableProperties)
        .or(() -> value("iceberg.engine.hive.enabled", ValueType.BOOLEAN))
        .orElse(false);
  }

  int maxParameterLength() {
    return value("iceberg.hive.table-property-max-size", ValueType.intFrom(0)).orElse(32_672);
  }

  Backoff lockCreation() {
    return new Backoff(
        millis("iceberg.hive.lock-creation-min-wait-ms", 50),
        millis("iceberg.hive.lock-creation-max-wait-ms", 5_000),
        millis("iceberg.hive.lock-creation-timeout-ms", 180_000));
  }

  Backoff lockChecks() {
    return new Backoff(
        millis("iceberg.hive.lock-check-min-wait-ms", 50),
        millis("iceberg.hive.lock-check-max-wait-ms", 5_000),
        millis(LOCK_TIMEOUT, 180_000));
  }

  long heartbeatMillis() {
    return millis("iceberg.hive.lock-heartbeat-interval-ms", 240_000);
  }

  private long millis(String key, long fallback) {
    return value(key, ValueType.longFrom(1)).orElse(fallback);
  }

  private <T> Optional<T> value(String key, ValueType<T> type) {
    return text(key).map(text -> type.parse(key, text));
  }

  private Optional<String> text(String key) {
    return Optional.ofNullable(hadoop.getTrimmed(key)).filter(text -> !text.isEmpty());
  }

  private String checked(String uris) {
    List<String> servers = new ArrayList<>();
    for (String uri : Splitter.on(',').trimResults().omitEmptyStrings().split(uris)) {
      Matcher thrift = THRIFT.matcher(uri);
      if (!thrift.matches()) {
        throw HiveErrors.notThrift(options);
      }
      servers.add("thrift://" + thrift.group(1));
    }
    return String.join(",", servers);
  }
}
