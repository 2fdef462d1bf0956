package dev.serac.catalog.jdbc;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.ConnectionPool;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Runs statements, and tells a refusal by the database from a reply that never came. */
final class Database implements AutoCloseable {
  private static final int SQLITE_CONSTRAINT = 19;

  /** ERROR, PERM, BUSY, LOCKED, READONLY, CORRUPT, FULL, CANTOPEN, CONSTRAINT and NOTADB. */
  private static final Set<Integer> SQLITE_REFUSALS = Set.of(1, 3, 5, 6, 8, 11, 13, 14, 19, 26);

  /** Deadlock and failure to serialize: another transaction won. */
  private static final Set<String> LOST_RACE = Set.of("40001", "40P01");

  /** Bad data, a constraint, a read-only server, a bad statement or right, a lock not granted. */
  private static final List<String> REFUSAL_CLASSES = List.of("22", "23", "25", "42", "55");

  enum Outcome {
    APPLIED,
    /** A statement that had to match a row did not. */
    NO_MATCH,
    DUPLICATE_KEY
  }

  private final Endpoint endpoint;
  private final ConnectionPool<Connection> pool;

  Database(Endpoint endpoint, ConnectionPool<Connection> pool) {
    this.endpoint = endpoint;
    this.pool = pool;
  }

  <T> List<T> query(Sql sql, Sql.Row<T> row) {
    return repeatable(connection -> sql.query(connection, row));
  }

  /** For work that can safely run twice, as it does if its connection turns out to be dead. */
  <T> T repeatable(ConnectionPool.Work<Connection, T, SQLException> work) {
    for (int attempt = 1; ; attempt++) {
      try {
        return pool.use(work);
      } catch (SQLException e) {
        if (attempt > 1 || isRefusal(e) || endpoint.isSqlite()) {
          throw JdbcErrors.failed(endpoint, endpoint.withoutSecrets(e));
        }
        pool.closeIdle();
      }
    }
  }

  /**
   * Runs statements as one transaction. Unless they are applied, or it fails with {@code
   * COMMIT_OUTCOME_UNKNOWN}, none of them has had an effect.
   *
   * @param subject what is being changed, for errors
   */
  Outcome apply(Object subject, List<Sql> statements) {
    try {
      return pool.use(connection -> transact(connection, statements))
          ? Outcome.APPLIED
          : Outcome.NO_MATCH;
    } catch (SQLException raw) {
      SQLException e = endpoint.withoutSecrets(raw);
      if (isDuplicateKey(e)) {
        return Outcome.DUPLICATE_KEY;
      }
      if (LOST_RACE.contains(state(e))) {
        throw CatalogErrors.rejected(subject);
      }
      if (isRefusal(e)) {
        throw JdbcErrors.failed(endpoint, e);
      }
      pool.closeIdle();
      throw CatalogErrors.outcomeUnknown(subject, String.valueOf(e.getMessage()), e);
    }
  }

  /**
   * For statements that must not be sent twice. After a lost reply, they count as applied if the
   * database shows their effect. If it does not, they may still be on their way.
   */
  Outcome apply(Object subject, List<Sql> statements, BooleanSupplier showsEffect) {
    try {
      return apply(subject, statements);
    } catch (SeracException failure) {
      try {
        if (failure.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN && showsEffect.getAsBoolean()) {
          return Outcome.APPLIED;
        }
      } catch (SeracException stillAway) {
        failure.addSuppressed(stillAway);
      }
      throw failure;
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  /** Every statement writes, so SQLite waits for its lock at once and cannot deadlock. */
  private static boolean transact(Connection connection, List<Sql> statements) throws SQLException {
    if (statements.size() == 1) {
      return statements.get(0).update(connection);
    }
    connection.setAutoCommit(false);
    boolean matched = true;
    try {
      for (Sql statement : statements) {
        matched = matched && statement.update(connection);
      }
    } catch (SQLException e) {
      end(connection, false);
      throw e;
    }
    end(connection, matched);
    return matched;
  }

  private static void end(Connection connection, boolean commit) throws SQLException {
    if (commit) {
      connection.commit();
    } else {
      connection.rollback();
    }
    connection.setAutoCommit(true);
  }

  private boolean isDuplicateKey(SQLException e) {
    return endpoint.isSqlite() ? e.getErrorCode() == SQLITE_CONSTRAINT : state(e).startsWith("23");
  }

  /** Only failures that are known to have no effect: any other may hide a commit. */
  private boolean isRefusal(SQLException e) {
    return endpoint.isSqlite()
        ? SQLITE_REFUSALS.contains(e.getErrorCode())
        : REFUSAL_CLASSES.stream().anyMatch(state(e)::startsWith);
  }

  static String state(SQLException e) {
    return Objects.requireNonNullElse(e.getSQLState(), "");
  }
}
