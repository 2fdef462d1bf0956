package dev.serac.spark.transaction;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;

final class TransactionErrors {
  private TransactionErrors() {}

  static SeracException alreadyOpen() {
    return invalid("Cannot start a transaction inside another. COMMIT or ROLLBACK first.");
  }

  static SeracException noneOpen(String statement) {
    return invalid(
        "Cannot " + statement + ": no transaction is open. Begin one with START TRANSACTION.");
  }

  static SeracException ended(Object table) {
    return invalid(
        "Cannot write to %s through a transaction that has ended. Run the statement again."
            .formatted(table));
  }

  static SeracException refused(String what) {
    return invalid(
        "Cannot run %s inside a transaction, as ROLLBACK could not undo it. COMMIT or ROLLBACK first."
            .formatted(what));
  }

  static SeracException secondCatalog(Object table, String first, String second) {
    return invalid(
        ("Cannot write to %s.%s: this transaction has written to the catalog %s, and two catalogs"
                + " cannot commit together. COMMIT first.")
            .formatted(second, table, first));
  }

  static SeracException secondTable(String catalog, Object table, Object other) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot use both %s and %s in a transaction that writes: the catalog %s commits only one"
                + " table at a time. Use a transaction for each table, or a JDBC or REST catalog.")
            .formatted(other, table, catalog));
  }

  static SeracException conflict(Object table) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        ("Cannot commit the transaction: another writer changed %s after the transaction first"
                + " used it. Nothing was committed. Run the whole transaction again.")
            .formatted(table));
  }

  private static SeracException invalid(String message) {
    return new SeracException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
