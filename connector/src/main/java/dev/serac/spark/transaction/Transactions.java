package dev.serac.spark.transaction;

import com.google.common.collect.MapMaker;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;

/**
 * The open transaction of each session. Every session has catalogs of its own, so a catalog finds
 * its transaction without trusting which session is active on a thread.
 */
public final class Transactions {
  private static final ConcurrentMap<CatalogManager, Transaction> OPEN =
      new MapMaker().weakKeys().makeMap();

  private Transactions() {}

  public static void start(SparkSession session) {
    if (OPEN.putIfAbsent(catalogs(session), new Transaction()) != null) {
      throw TransactionErrors.alreadyOpen();
    }
  }

  /** The transaction is over afterwards, whether or not it landed. */
  public static Transaction end(SparkSession session, String statement) {
    Transaction transaction = OPEN.remove(catalogs(session));
    if (transaction == null) {
      throw TransactionErrors.noneOpen(statement);
    }
    return transaction;
  }

  /** The open transaction of the session that has this very catalog. */
  public static Optional<Transaction> of(CatalogPlugin catalog) {
    return OPEN.entrySet().stream()
        .filter(open -> holds(open.getKey(), catalog))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** Refuses, inside a transaction, what it could not undo. */
  public static void refuse(CatalogPlugin catalog, String what) {
    if (of(catalog).isPresent()) {
      throw TransactionErrors.refused(what);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean holds(CatalogManager catalogs, CatalogPlugin catalog) {
    return catalogs.isCatalogRegistered(catalog.name())
        && catalogs.catalog(catalog.name()) == catalog;
  }

  private static CatalogManager catalogs(SparkSession session) {
    return session.sessionState().catalogManager();
  }
}
