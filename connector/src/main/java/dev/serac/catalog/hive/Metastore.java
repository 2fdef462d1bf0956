package dev.serac.catalog.hive;

import com.google.common.base.Suppliers;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.ConnectionPool;
import dev.serac.error.SeracException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.UnknownDBException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;

/**
 * Calls to the metastore. Hive's own retrying client is of no use here: it would send a change
 * twice, and report the refusal of the second for a change that has landed.
 */
final class Metastore implements AutoCloseable {
  interface Call<T> extends ConnectionPool.Work<IMetaStoreClient, T, TException> {}

  interface Change {
    void on(IMetaStoreClient client) throws TException;
  }

  private final HiveSettings settings;
  private final ConnectionPool<IMetaStoreClient> pool;
  private volatile boolean failsOnConditions;

  Metastore(HiveSettings settings) {
    this.settings = settings;
    this.pool = new ConnectionPool<>(new Clients(settings), settings.clients());
  }

  /** For a call that can safely run twice, as it does if its connection turns out to be dead. */
  <T> T ask(Call<T> call) {
    for (int attempt = 1; ; attempt++) {
      try {
        return once(call);
      } catch (TException e) {
        if (attempt > 1 || isAnswer(e)) {
          throw HiveErrors.failed(settings, e);
        }
      }
    }
  }

  /** Empty if the metastore has no such object. */
  <T> Optional<T> find(Call<T> call) {
    return ask(
        client -> {
          try {
            return Optional.of(call.on(client));
          } catch (NoSuchObjectException | UnknownDBException missing) {
            return Optional.empty();
          }
        });
  }

  /** Sends a call once. Any failure but a {@link TException} means that nothing was sent. */
  <T> T once(Call<T> call) throws TException {
    try {
      return pool.use(call);
    } catch (TException e) {
      if (!isAnswer(e)) {
        pool.closeIdle();
      }
      throw e;
    }
  }

  void send(Change change) throws TException {
    once(
        client -> {
          change.on(client);
          return true;
        });
  }

  /** For a change that failed in a way that its sender has no better words for. */
  SeracException failure(Object subject, TException cause) {
    // A general failure may come from the server's own link to its database, in mid-commit.
    boolean certain =
        isAnswer(cause) && (!(cause instanceof MetaException) || HiveErrors.isDenial(cause));
    return certain
        ? HiveErrors.refused(settings, subject, cause)
        : CatalogErrors.outcomeUnknown(subject, HiveErrors.reason(cause), cause);
  }

  /** A server needs direct SQL for a conditional change, and a database that can compare it. */
  boolean failsOnConditions() {
    return failsOnConditions;
  }

  void noteThatConditionsFail() {
    failsOnConditions = true;
  }

  /** Whether the failure is one that the server sent, so that it is done with the call. */
  static boolean isAnswer(TException failure) {
    return failure instanceof TBase;
  }

  @Override
  public void close() {
    pool.close();
  }

  private static final class Clients implements ConnectionPool.Source<IMetaStoreClient> {
    private final HiveSettings settings;
    private final Supplier<HiveConf> configuration;

    Clients(HiveSettings settings) {
      this.settings = settings;
      this.configuration =
          Suppliers.memoize(() -> new HiveConf(settings.forClient(), HiveConf.class));
    }

    @Override
    public IMetaStoreClient connect() {
      if (!settings.namesMetastore()) {
        throw CatalogErrors.missingOption(settings.options(), "uri", "thrift://host:9083");
      }
      try {
        return new HiveMetaStoreClient(configuration.get());
      } catch (MetaException | RuntimeException e) {
        throw HiveErrors.cannotConnect(settings, e);
      } catch (NoClassDefFoundError missing) {
        throw HiveErrors.noClient(settings.options(), missing);
      }
    }

    /** The protocol has no ping. Every change follows a read, which finds a dead connection. */
    @Override
    public boolean isAlive(IMetaStoreClient client) {
      return true;
    }

    @Override
    public void close(IMetaStoreClient client) {
      client.close();
    }
  }
}
