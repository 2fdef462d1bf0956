package dev.serac.spark;

import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.spark.compat.ScalaCalls;
import dev.serac.spark.compat.SparkVersion;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.transaction.Transaction;
import dev.serac.spark.version.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/**
 * What {@code CACHE TABLE} holds. Spark answers for a cached name with the cached table, however
 * old, as long as the ids of the two agree.
 */
public final class SparkCaches {
  private static final Logger LOG = LoggerFactory.getLogger(SparkCaches.class);

  private SparkCaches() {}

  /**
   * Renews what is cached of a table and its branches. The commit has landed, so it cannot fail.
   */
  public static void refresh(String catalogName, Table table) {
    Optional<SparkSession> session = sessionWithCaches();
    if (session.isEmpty()) {
      return;
    }
    try {
      renew(session.get(), name(catalogName, table.name()));
      for (String suffix : Versions.refSuffixes(table.metadata())) {
        renew(session.get(), name(catalogName, table.name(), suffix));
      }
    } catch (Exception e) {
      LOG.warn("Could not renew Spark's cache of {}. Run REFRESH TABLE.", table, e);
    }
  }

  /**
   * Whether a cache could mix up this table with another view of it: an audit session's branch, or
   * what a transaction has not committed.
   */
  static boolean couldMistake(OpenTable table) {
    if (Transaction.owns(table.committer())) {
      return sessionWithCaches().isPresent();
    }
    Optional<Object> cached =
        sessionWithCaches()
            .flatMap(session -> cached(session, name(table.catalogName(), table.table().name())));
    return cached.orElse(null) instanceof DataSourceV2Relation relation
        && relation.table() instanceof SeracTable held
        && (!held.open().version().equals(table.version())
            || Transaction.owns(held.open().committer()));
  }

  private static void renew(SparkSession session, Seq<String> name) {
    if (SparkVersion.SINCE_4_1) {
      renewSince41(session, name);
    } else {
      session.catalog().refreshTable(SparkNames.sql(CollectionConverters.asJava(name)));
    }
  }

  private static void renewSince41(SparkSession session, Seq<String> name) {
    session.sharedState().cacheManager().recacheTableOrView(session, name, false);
  }

  /** Spark 4.0 finds a cache only by an equal table, never by name. */
  private static Optional<Object> cached(SparkSession session, Seq<String> name) {
    if (!SparkVersion.SINCE_4_1) {
      return Optional.empty();
    }
    // The public look-up has other parameters in 4.3, and there passes over tables with options.
    Seq<?> found =
        (Seq<?>)
            ScalaCalls.call(
                session.sharedState().cacheManager(),
                "findCachedRelations",
                name,
                session.sessionState().conf().resolver());
    return found.isEmpty() ? Optional.empty() : Optional.of(found.head());
  }

  private static Optional<SparkSession> sessionWithCaches() {
    return OptionConverters.toJava(SparkSession.getActiveSession())
        .or(() -> OptionConverters.toJava(SparkSession.getDefaultSession()))
        .filter(session -> !session.sharedState().cacheManager().isEmpty());
  }

  private static Seq<String> name(String catalogName, TableName table, String... suffix) {
    List<String> parts = new ArrayList<>(List.of(catalogName));
    parts.addAll(table.namespace());
    parts.add(table.name());
    parts.addAll(List.of(suffix));
    return CollectionConverters.asScala(parts).toSeq();
  }
}
