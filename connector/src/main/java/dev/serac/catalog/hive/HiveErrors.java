package dev.serac.catalog.hive;

import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** It names none of Hive's classes, as one of its messages is about their absence. */
final class HiveErrors {
  private static final Pattern DENIAL =
      Pattern.compile("(?i)AccessControl|Permission denied|not authori[sz]ed|Authorization");
  private static final Pattern LOGIN = Pattern.compile("GSS|SASL|Sasl|DIGEST|Kerberos");

  private HiveErrors() {}

  static SeracException noClient(CatalogOptions options, NoClassDefFoundError cause) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        ("Catalog %s needs Hive's metastore client, and this Spark lacks the class %s. Use a Spark"
                + " that was built with Hive, as its downloads and PySpark are, or change %s.")
            .formatted(options.catalogName(), cause.getMessage(), options.fullKey("type")),
        cause);
  }

  static SeracException notThrift(CatalogOptions options) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "%s is not a metastore's address. Give one like thrift://host:9083, or several with commas."
            .formatted(options.fullKey("uri")));
  }

  static SeracException cannotConnect(HiveSettings settings, Exception cause) {
    String failure =
        "Cannot connect to the Hive Metastore at %s: %s. "
            .formatted(settings.address(), reason(cause));
    if (LOGIN.matcher(reason(cause)).find()) {
      return new SeracException(
          ErrorCode.ACCESS_DENIED,
          failure + "Check your Kerberos ticket and hive.metastore.kerberos.principal.",
          cause);
    }
    return new SeracException(ErrorCode.CATALOG_UNAVAILABLE, failure + checkUri(settings), cause);
  }

  static SeracException failed(HiveSettings settings, Exception cause) {
    if (isDenial(cause)) {
      return refused(settings, "catalog " + settings.options().catalogName(), cause);
    }
    return new SeracException(
        ErrorCode.CATALOG_UNAVAILABLE,
        "The Hive Metastore at %s failed: %s. %s"
            .formatted(settings.address(), reason(cause), checkUri(settings)),
        cause);
  }

  static SeracException refused(HiveSettings settings, Object subject, Exception cause) {
    String refusal =
        "The Hive Metastore at %s refused the request for %s: %s. "
            .formatted(settings.address(), subject, reason(cause));
    if (isDenial(cause)) {
      return new SeracException(
          ErrorCode.ACCESS_DENIED, refusal + "Grant the right to the user who runs Spark.", cause);
    }
    String remedy = "Nothing was changed.";
    if (reason(cause).contains("types incompatible")) {
      remedy =
          "It compares columns by position. Set"
              + " hive.metastore.disallow.incompatible.col.type.changes=false on the metastore.";
    } else if (reason(cause).contains("not a valid")) {
      remedy = "Use only letters, digits and underscores in names.";
    }
    return new SeracException(ErrorCode.INVALID_ARGUMENT, refusal + remedy, cause);
  }

  static SeracException invalidName(TableName name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "A Hive Metastore cannot hold the name %s. Use only letters, digits and underscores."
            .formatted(name));
  }

  static SeracException notOneLevel(List<String> namespace) {
    return new SeracException(
        ErrorCode.NAMESPACE_NOT_FOUND,
        "A Hive Metastore has namespaces of exactly one level, which '%s' is not. Name a database."
            .formatted(String.join(".", namespace)));
  }

  static SeracException cannotMove(List<String> namespace) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("This Hive Metastore cannot change the location of the database %s. Give new tables"
                + " a LOCATION, or create another database.")
            .formatted(namespace.get(0)));
  }

  static SeracException noMetadataLocation(TableName name) {
    return new SeracException(
        ErrorCode.FILE_NOT_FOUND,
        ("The metastore's entry for %s has no metadata_location. Drop it, then CALL"
                + " system.register_table with the table's newest metadata file.")
            .formatted(name));
  }

  static SeracException cannotLock(HiveSettings settings, TableName name, Exception cause) {
    return new SeracException(
        ErrorCode.CATALOG_UNAVAILABLE,
        ("Cannot lock %s in the Hive Metastore at %s: %s. Nothing was changed. If its database has"
                + " no tables for locks, create them with Hive's schematool, or give all writers"
                + " spark.hadoop.%s=false.")
            .formatted(name, settings.address(), reason(cause), HiveSettings.LOCK_ENABLED),
        cause);
  }

  static SeracException stillLocked(TableName name, long waitedMillis) {
    return new SeracException(
        ErrorCode.CATALOG_UNAVAILABLE,
        ("Gave up after %d ms of waiting for another writer's lock on %s. Nothing was changed. SHOW"
                + " LOCKS in Hive names that writer; to wait longer, raise spark.hadoop.%s.")
            .formatted(waitedMillis, name, HiveSettings.LOCK_TIMEOUT));
  }

  static boolean isDenial(Exception failure) {
    return DENIAL.matcher(reason(failure)).find();
  }

  /** Hive puts whole stack traces into its messages. */
  static String reason(Exception failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return StringUtils.stripEnd(
        StringUtils.normalizeSpace(StringUtils.substringBefore(message, "\tat ")), ".");
  }

  private static String checkUri(HiveSettings settings) {
    return "Check %s (or %s), and that the server is running."
        .formatted(settings.options().fullKey("uri"), HiveSettings.URIS);
  }
}
