package dev.serac.catalog.jdbc;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.ConnectionPool;
import dev.serac.storage.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The database that a catalog's options name: how to connect, and how to speak of it safely. */
final class Endpoint implements ConnectionPool.Source<Connection> {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoint.class);
  private static final int CHECK_TIMEOUT_SECONDS = 5;
  private static final String SQLITE = "jdbc:sqlite:";
  private static final String POSTGRESQL = "jdbc:postgresql:";
  private static final Set<String> CATALOG_KEYS =
      Set.of("schema-version", "strict-mode", "init-catalog-tables");
  private static final Pattern SECRET_KEY = Pattern.compile("(?i)password|pwd|secret|token");
  private static final Pattern SECRET_IN_URI =
      Pattern.compile("(?i)(?:password|pwd|secret|token)=([^&;]+)|//[^/:@]*:([^/]+)@");

  private final CatalogOptions options;
  private final @Nullable Path embeddedFolder;
  private final String uri;
  private final String driverUri;
  private final Properties properties = new Properties();
  private final List<String> secrets = new ArrayList<>();

  Endpoint(CatalogOptions options) {
    this.options = options;
    String given = options.text("uri").orElse(null);
    if (given == null) {
      embeddedFolder = localWarehouse(options);
      uri = SQLITE + embeddedFolder.resolve("catalog.db").toUri();
    } else if (given.startsWith("jdbc:")) {
      embeddedFolder = null;
      uri = given;
    } else {
      throw JdbcErrors.notJdbcUri(options);
    }
    if (isSqlite()) {
      // Writers take turns on the file's lock, in this process and across processes.
      properties.setProperty("busy_timeout", "60000");
    } else if (uri.startsWith(POSTGRESQL)) {
      // By default the driver waits for ever for a server that has gone silent.
      properties.setProperty("socketTimeout", "120");
      properties.setProperty("ApplicationName", "Serac");
    }
    options.withPrefix("jdbc.").forEach(this::addProperty);
    driverUri = uri.startsWith(POSTGRESQL) ? withParametersAsProperties(uri) : uri;
    SECRET_IN_URI
        .matcher(uri)
        .results()
        .forEach(match -> secrets.add(match.group(1) != null ? match.group(1) : match.group(2)));
  }

  CatalogOptions options() {
    return options;
  }

  boolean isSqlite() {
    return uri.startsWith(SQLITE);
  }

  @Override
  public boolean isInMemory() {
    return isSqlite() && (uri.contains(":memory:") || uri.contains("mode=memory"));
  }

  /** In auto-commit mode. */
  @Override
  public Connection connect() {
    try {
      if (embeddedFolder != null) {
        Files.createDirectories(embeddedFolder);
      }
      Connection connection = driver().connect(driverUri, properties);
      if (connection == null) {
        throw JdbcErrors.noDriver(this);
      }
      return connection;
    } catch (SQLException e) {
      throw JdbcErrors.cannotConnect(this, withoutSecrets(e));
    } catch (IOException e) {
      throw JdbcErrors.cannotCreateWarehouse(options, e);
    }
  }

  @Override
  public boolean isAlive(Connection connection) {
    try {
      return connection.isValid(CHECK_TIMEOUT_SECONDS);
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  public void close(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.debug("Could not close a connection to {}", this, withoutSecrets(e));
    }
  }

  /** A copy without the causes, since drivers quote the URI in their messages. */
  SQLException withoutSecrets(SQLException failure) {
    String message = hideSecrets(String.valueOf(failure.getMessage()));
    SQLException copy = new SQLException(message, failure.getSQLState(), failure.getErrorCode());
    copy.setStackTrace(failure.getStackTrace());
    return copy;
  }

  @Override
  public String toString() {
    return uri.replaceFirst("[?;].*", "").replaceFirst("(//|:)[^/:]*[:/][^/]*@", "$1");
  }

  private String hideSecrets(String text) {
    String hidden = text.replace(uri, toString());
    for (String secret : secrets) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }

  /** As in the driver, the URI's parameters win over properties. */
  private String withParametersAsProperties(String whole) {
    PostgresUri parsed = PostgresUri.parse(whole, options);
    if (parsed.parameters().keySet().stream().noneMatch(SECRET_KEY.asPredicate())) {
      return whole;
    }
    parsed.parameters().forEach(this::addProperty);
    return parsed.address();
  }

  private void addProperty(String key, String value) {
    String lowerKey = key.toLowerCase(Locale.ROOT);
    if (CATALOG_KEYS.contains(lowerKey)) {
      return;
    }
    boolean secret = SECRET_KEY.matcher(key).find();
    boolean login = lowerKey.equals("user") || lowerKey.equals("password");
    properties.setProperty(login ? lowerKey : key, secret ? value : value.strip());
    if (secret && !value.isEmpty()) {
      secrets.add(value);
    }
  }

  /** DriverManager does not see the drivers in a child class loader, where --jars puts them. */
  private Driver driver() throws SQLException {
    if (isSqlite() || uri.startsWith(POSTGRESQL)) {
      return shippedDriver(isSqlite() ? "org.sqlite.JDBC" : "org.postgresql.Driver");
    }
    for (Driver driver : ServiceLoader.load(Driver.class)) {
      if (driver.acceptsURL(uri)) {
        return driver;
      }
    }
    throw JdbcErrors.noDriver(this);
  }

  /** By name, which spares starting every other driver that Spark ships. */
  private static Driver shippedDriver(String className) {
    try {
      return Class.forName(className).asSubclass(Driver.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Serac's jar lacks " + className, e);
    }
  }

  private static Path localWarehouse(CatalogOptions options) {
    String warehouse =
        options
            .warehouse()
            .orElseThrow(
                () -> CatalogErrors.missingOption(options, "warehouse", "/data/lakehouse"));
    if (!Locations.isLocal(warehouse)) {
      throw CatalogErrors.missingOption(options, "uri", "jdbc:postgresql://host:5432/iceberg");
    }
    return Locations.localPath(warehouse);
  }
}
