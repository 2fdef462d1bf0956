package dev.serac.catalog.jdbc;

import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.io.IOException;
import java.sql.SQLException;
import org.apache.commons.lang3.StringUtils;

/** Each {@link SQLException} given here has been through {@link Endpoint#withoutSecrets}. */
final class JdbcErrors {
  private JdbcErrors() {}

  static SeracException loginInUri(CatalogOptions options, String fault) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "%s %s, which PostgreSQL's driver cannot read. Give the login as %s and %s."
            .formatted(
                options.fullKey("uri"),
                fault,
                options.fullKey("jdbc.user"),
                options.fullKey("jdbc.password")));
  }

  static SeracException notJdbcUri(CatalogOptions options) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "%s is not a JDBC URI. Give one like jdbc:postgresql://host:5432/iceberg, or set %s."
            .formatted(options.fullKey("uri"), options.fullKey("type")));
  }

  static SeracException noDriver(Endpoint endpoint) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        ("No JDBC driver accepts %s. Check %s, and for a database other than PostgreSQL and SQLite"
                + " add its driver with --jars.")
            .formatted(endpoint, endpoint.options().fullKey("uri")));
  }

  static SeracException cannotCreateWarehouse(CatalogOptions options, IOException cause) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot create the warehouse folder: %s. Set %s to a folder that you may write to."
            .formatted(cause, options.fullKey("warehouse")),
        cause);
  }

  static SeracException cannotConnect(Endpoint endpoint, SQLException cause) {
    CatalogOptions options = endpoint.options();
    if (Database.state(cause).startsWith("28") || Database.state(cause).equals("08004")) {
      return new SeracException(
          ErrorCode.ACCESS_DENIED,
          "The database %s refused the login: %s. Check %s and %s."
              .formatted(
                  endpoint,
                  reason(cause),
                  options.fullKey("jdbc.user"),
                  options.fullKey("jdbc.password")),
          cause);
    }
    return new SeracException(
        ErrorCode.CATALOG_UNAVAILABLE,
        "Cannot connect to the catalog's database %s: %s. Check %s, and that the database is there."
            .formatted(endpoint, reason(cause), options.fullKey("uri")),
        cause);
  }

  static SeracException failed(Endpoint endpoint, SQLException cause) {
    String failure = "The catalog's database %s failed: %s. ".formatted(endpoint, reason(cause));
    return switch (Database.state(cause)) {
      case "22001" ->
          new SeracException(
              ErrorCode.LIMIT_EXCEEDED,
              failure + "Keep names within 255 characters, and paths and values within 1000.",
              cause);
      case "42501" ->
          new SeracException(
              ErrorCode.ACCESS_DENIED,
              failure + "Grant the right to " + endpoint.options().fullKey("jdbc.user") + ".",
              cause);
      default ->
          new SeracException(
              ErrorCode.CATALOG_UNAVAILABLE,
              failure
                  + "Nothing was changed. Check the database in "
                  + endpoint.options().fullKey("uri")
                  + ".",
              cause);
    };
  }

  static SeracException noViews(CatalogOptions options) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "The tables of catalog %s have layout V0, without view support. Set %s=V1 to upgrade them."
            .formatted(options.catalogName(), options.fullKey("jdbc.schema-version")));
  }

  static SeracException emptyLevel(String namespace) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Invalid namespace '%s': dots separate its levels, and none may be empty. Choose another name."
            .formatted(namespace));
  }

  static SeracException noMetadataLocation(TableName name) {
    return new SeracException(
        ErrorCode.FILE_NOT_FOUND,
        "The catalog has no metadata location for %s. Delete its row in iceberg_tables, then CALL system.register_table."
            .formatted(name));
  }

  private static String reason(SQLException cause) {
    return StringUtils.stripEnd(StringUtils.normalizeSpace(cause.getMessage()), ".");
  }
}
