package dev.serac.catalog.rest;

import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.io.IOException;

final class RestErrors {
  private RestErrors() {}

  static SeracException notHttp(CatalogOptions options, String key) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "%s does not give a valid HTTP address. One looks like https://host:8181/api."
            .formatted(options.fullKey(key)));
  }

  static SeracException badHeader(CatalogOptions options, String name) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot send the header %s: HTTP reserves it, or its value has a line break. Check %s and the login."
            .formatted(name, options.fullKey("header." + name)));
  }

  static SeracException unreachable(CatalogOptions options, Request request, IOException cause) {
    return new SeracException(
        ErrorCode.CATALOG_UNAVAILABLE,
        "Cannot reach %s for %s: %s. Check %s, and that the server is running."
            .formatted(request.uri().getHost(), request, cause, options.fullKey("uri")),
        cause);
  }

  static SeracException noToken(CatalogOptions options, Reply reply) {
    return new SeracException(
        reply.status() < 500 ? ErrorCode.ACCESS_DENIED : ErrorCode.CATALOG_UNAVAILABLE,
        "The OAuth2 server gave no token (%s). Check %s, scope and oauth2-server-uri."
            .formatted(reply, options.fullKey("credential")));
  }

  static SeracException noAwsKeys(CatalogOptions options, RuntimeException cause) {
    return new SeracException(
        ErrorCode.ACCESS_DENIED,
        "Found no AWS credentials to sign with. Set %s and rest.secret-access-key."
            .formatted(options.fullKey("rest.access-key-id")),
        cause);
  }

  static SeracException noConfiguration(CatalogOptions options, Reply reply) {
    if (isDenial(reply) || reply.status() >= 500) {
      return refused(options, "its configuration", reply);
    }
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "The server gave no REST catalog configuration (%s). Check %s, which must not end in /v1, and %s."
            .formatted(reply, options.fullKey("uri"), options.fullKey("warehouse")));
  }

  static SeracException refused(CatalogOptions options, Object subject, Reply reply) {
    String refusal =
        "Catalog %s refused the request for %s (%s). "
            .formatted(options.catalogName(), subject, reply);
    if (isDenial(reply)) {
      return new SeracException(
          ErrorCode.ACCESS_DENIED,
          refusal
              + "Check %s or %s, and your rights."
                  .formatted(options.fullKey("token"), options.fullKey("credential")));
    }
    return reply.status() >= 500 || reply.status() == 429
        ? new SeracException(
            ErrorCode.CATALOG_UNAVAILABLE, refusal + "Try again, or see the server's log.")
        : new SeracException(ErrorCode.INVALID_ARGUMENT, refusal + "Nothing was changed.");
  }

  static SeracException conflict(Object subject, Reply reply) {
    return new SeracException(
        ErrorCode.COMMIT_REJECTED,
        "Cannot commit to %s: the server says that it has changed since it was read (%s)."
            .formatted(subject, reply));
  }

  static SeracException noCreationWithOthers(TableName table, Reply reply) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("The server did not create %s in one commit with other tables (%s). Nothing was changed."
                + " Create the table before the transaction.")
            .formatted(table, reply));
  }

  static SeracException notAdvertised(CatalogOptions options, String endpoint) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "The server of catalog %s does not support %s, which this statement needs. Nothing was changed."
            .formatted(options.catalogName(), endpoint));
  }

  static SeracException noNamespace() {
    return new SeracException(
        ErrorCode.NAMESPACE_NOT_FOUND,
        "A REST catalog keeps tables and views only in namespaces. Name one, or choose one with"
            + " USE.");
  }

  static SeracException restricted(TableName table, String demand) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot open table %s: the catalog demands %s, which Serac does not support. Use an engine that does."
            .formatted(table, demand));
  }

  private static boolean isDenial(Reply reply) {
    return reply.status() == 401 || reply.status() == 403 || reply.status() == 419;
  }
}
