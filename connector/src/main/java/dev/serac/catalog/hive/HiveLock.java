package dev.serac.catalog.hive;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.serac.catalog.TableName;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.net.NetUtils;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The metastore's exclusive lock on a table's name, which every Iceberg engine commits under. */
final class HiveLock implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HiveLock.class);

  /** Some metastores paste the text of a request for a lock into their SQL. */
  private static final CharMatcher UNSAFE = CharMatcher.anyOf("'\\");

  private static final ScheduledExecutorService HEARTBEATS =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("serac-hive-locks").build());

  private final Metastore metastore;
  private final long id;
  private final Future<?> heartbeat;

  private HiveLock(Metastore metastore, long id, long heartbeatMillis) {
    this.metastore = metastore;
    this.id = id;
    this.heartbeat =
        HEARTBEATS.scheduleWithFixedDelay(
            this::keepAlive, heartbeatMillis, heartbeatMillis, TimeUnit.MILLISECONDS);
  }

  static boolean canName(TableName name) {
    return UNSAFE.matchesNoneOf(name.toString());
  }

  /** Waits its turn. The name must be in lower case, as the metastore compares it as text. */
  static HiveLock acquire(HiveSettings settings, Metastore metastore, TableName name) {
    long heartbeatMillis = settings.heartbeatMillis();
    Backoff checks = settings.lockChecks();
    LockResponse queued = enqueue(settings, metastore, name);
    HiveLock lock = new HiveLock(metastore, queued.getLockid(), heartbeatMillis);
    try {
      LockState state = queued.getState();
      while (state == LockState.WAITING && checks.pause()) {
        state = metastore.ask(client -> client.checkLock(lock.id)).getState();
      }
      if (state != LockState.ACQUIRED) {
        throw HiveErrors.stillLocked(name, checks.elapsedMillis());
      }
      return lock;
    } catch (RuntimeException failure) {
      lock.close();
      throw failure;
    }
  }

  /** Starts the lock's time anew. Returns false if it has expired. */
  boolean renew() {
    return metastore.ask(
        client -> {
          try {
            client.heartbeat(0, id);
            return true;
          } catch (NoSuchLockException expired) {
            return false;
          }
        });
  }

  /** A failure here must not be taken for the outcome of the commit. */
  @Override
  public void close() {
    heartbeat.cancel(false);
    try {
      metastore.ask(
          client -> {
            client.unlock(id);
            return true;
          });
    } catch (RuntimeException e) {
      LOG.warn("Could not release the Hive lock {}, which will expire: {}", id, e.getMessage());
    }
  }

  private void keepAlive() {
    try {
      renew();
    } catch (RuntimeException e) {
      LOG.warn("Could not renew the Hive lock {}: {}", id, e.getMessage());
    }
  }

  private static LockResponse enqueue(HiveSettings settings, Metastore metastore, TableName name) {
    if (!canName(name)) {
      throw HiveErrors.invalidName(name);
    }
    LockComponent table =
        new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, name.namespace().get(0));
    table.setTablename(name.name());
    LockRequest request =
        new LockRequest(List.of(table), UNSAFE.removeFrom(Entries.user()), host());
    request.setAgentInfo("Serac-" + UUID.randomUUID());
    Backoff tries = settings.lockCreation();
    while (true) {
      try {
        return metastore.once(client -> client.lock(request));
      } catch (TException e) {
        if (Metastore.isAnswer(e) || e instanceof TApplicationException) {
          throw HiveErrors.cannotLock(settings, name, e);
        }
        // If only the reply was lost, a second request would wait behind the first.
        Optional<LockResponse> made = find(metastore, request);
        if (made.isPresent()) {
          return made.get();
        }
        if (!tries.pause()) {
          throw HiveErrors.failed(settings, e);
        }
      }
    }
  }

  private static Optional<LockResponse> find(Metastore metastore, LockRequest request) {
    ShowLocksRequest ofTable = new ShowLocksRequest();
    ofTable.setDbname(request.getComponent().get(0).getDbname());
    ofTable.setTablename(request.getComponent().get(0).getTablename());
    return Stream.ofNullable(metastore.ask(client -> client.showLocks(ofTable)).getLocks())
        .flatMap(List::stream)
        .filter(lock -> request.getAgentInfo().equals(lock.getAgentInfo()))
        .findFirst()
        .map(lock -> new LockResponse(lock.getLockid(), lock.getState()));
  }

  private static String host() {
    return UNSAFE.removeFrom(NetUtils.getLocalHostname());
  }
}
