package dev.serac.catalog;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.error.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The failures that every kind of catalog reports in the same words. */
public final class CatalogErrors {
  private CatalogErrors() {}

  public static SeracException tableNotFound(TableName name) {
    return new SeracException(
        ErrorCode.TABLE_NOT_FOUND,
        "Table %s does not exist. SHOW TABLES lists those that do.".formatted(name));
  }

  public static SeracException viewNotFound(TableName name) {
    return new SeracException(
        ErrorCode.VIEW_NOT_FOUND,
        "View %s does not exist. SHOW VIEWS lists those that do.".formatted(name));
  }

  public static SeracException tableExists(TableName name) {
    return nameTaken(ErrorCode.TABLE_ALREADY_EXISTS, name);
  }

  public static SeracException viewExists(TableName name) {
    return nameTaken(ErrorCode.VIEW_ALREADY_EXISTS, name);
  }

  public static SeracException namespaceNotFound(List<String> namespace) {
    return new SeracException(
        ErrorCode.NAMESPACE_NOT_FOUND,
        "Namespace does not exist: %s. Create it with CREATE NAMESPACE."
            .formatted(dotted(namespace)));
  }

  public static SeracException namespaceExists(List<String> namespace) {
    return new SeracException(
        ErrorCode.NAMESPACE_ALREADY_EXISTS,
        "Namespace %s already exists. Choose another name.".formatted(dotted(namespace)));
  }

  public static SeracException namespaceNotEmpty(List<String> namespace) {
    return new SeracException(
        ErrorCode.NAMESPACE_NOT_EMPTY,
        "Namespace %s is not empty. Drop what it holds first, or add CASCADE."
            .formatted(dotted(namespace)));
  }

  public static SeracException rejected(Object names) {
    return new SeracException(
        ErrorCode.COMMIT_REJECTED,
        "Cannot commit to %s: it has changed since it was read. Run the statement again."
            .formatted(names));
  }

  public static SeracException outcomeUnknown(
      Object names, String reason, @Nullable Throwable cause) {
    return new SeracException(
        ErrorCode.COMMIT_OUTCOME_UNKNOWN,
        ("The catalog did not confirm the change to %s, so it may or may not have landed: %s. Check"
                + " before you run the statement again, and delete no files.")
            .formatted(names, reason),
        cause);
  }

  public static SeracException missingOption(CatalogOptions options, String key, String example) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Catalog %s has no %s. Set %s, for example to %s."
            .formatted(options.catalogName(), key, options.fullKey(key), example));
  }

  static SeracException unknownKind(CatalogOptions options, String key, Collection<String> known) {
    String typed = options.text(key).orElse("");
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Unsupported catalog '%s' in %s. Use one of %s.%s"
            .formatted(
                typed,
                options.fullKey(key),
                String.join(", ", new TreeSet<>(known)),
                Spelling.nearMiss(typed, known).map(" Did you mean '%s'?"::formatted).orElse("")));
  }

  public static SeracException notOffered(CatalogOptions options, String feature) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Catalog %s does not support %s. A JDBC catalog does."
            .formatted(options.catalogName(), feature));
  }

  public static SeracException severalTables(CatalogOptions options) {
    return notOffered(options, "a commit to several tables");
  }

  static SeracException nessie(CatalogOptions options) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Nessie is reached through its Iceberg REST endpoint. Under %s, remove catalog-impl and set"
                + " type=rest and uri=http://<host>:19120/iceberg/<branch>.")
            .formatted(options.fullKey("*")));
  }

  static SeracException awsGlue(CatalogOptions options) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("AWS Glue is reached through its REST endpoint. Under %s, remove catalog-impl and set type=rest,"
                + " uri=https://glue.<region>.amazonaws.com/iceberg, warehouse=<account id>,"
                + " rest.auth.type=sigv4, rest.signing-name=glue and rest.signing-region=<region>.")
            .formatted(options.fullKey("*")));
  }

  static SeracException twoKinds(CatalogOptions options) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "%s and %s name different kinds of catalog. Remove one of them."
            .formatted(options.fullKey("type"), options.fullKey("catalog-impl")));
  }

  public static SeracException unreadableTable(TableName name, SeracException cause) {
    return unreadable(
        "table " + name,
        cause,
        " Restore the file, or DROP TABLE without PURGE and CALL system.register_table with the"
            + " newest whole metadata file in that folder.");
  }

  public static SeracException unreadableView(TableName name, SeracException cause) {
    return unreadable(
        "view " + name, cause, " Restore the file, or drop the view and create it again.");
  }

  private static SeracException unreadable(String what, SeracException cause, String wayBack) {
    boolean damaged =
        cause.code() == ErrorCode.FILE_DAMAGED || cause.code() == ErrorCode.FILE_NOT_FOUND;
    return new SeracException(
        cause.code(),
        "Cannot load " + what + ". " + cause.getMessage() + (damaged ? wayBack : ""),
        cause);
  }

  private static SeracException nameTaken(ErrorCode code, TableName name) {
    return new SeracException(
        code,
        "A table or view named %s already exists. Choose another name, or drop it."
            .formatted(name));
  }

  private static String dotted(List<String> namespace) {
    return String.join(".", namespace);
  }
}
