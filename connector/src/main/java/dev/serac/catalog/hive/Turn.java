package dev.serac.catalog.hive;

import com.google.common.util.concurrent.Striped;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.TableName;
import dev.serac.error.SeracException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * One writer's turn at an entry. Writers exclude each other by the metastore's lock or, where that
 * is switched off, by making each change conditional on the pointer.
 */
final class Turn implements AutoCloseable {
  /** Writers of one JVM queue here, which is quicker than polling the metastore. */
  private static final Striped<Lock> QUEUES = Striped.lazyWeakLock(1 << 16);

  private static final Pattern OVERTAKEN =
      Pattern.compile("The table has been modified|table not found|table \\S+ doesn't exist");

  private final Metastore metastore;
  private final TableName name;
  private final boolean needsCondition;
  private final Lock queue;
  private final @Nullable HiveLock lock;

  /**
   * Waits for the turn.
   *
   * @param versions the table's properties before and after the change
   */
  Turn(
      HiveSettings settings,
      Metastore metastore,
      TableName name,
      List<Map<String, String>> versions) {
    this.metastore = metastore;
    this.name = name;
    boolean shared = !settings.isEmbeddedDerby();
    boolean needsLock = shared && versions.stream().anyMatch(settings::locks);
    needsCondition = shared && !versions.stream().allMatch(settings::locks);
    queue = QUEUES.get(settings.address() + "/" + name);
    queue.lock();
    try {
      lock = needsLock ? HiveLock.acquire(settings, metastore, name) : null;
    } catch (RuntimeException failure) {
      queue.unlock();
      throw failure;
    }
  }

  /** Whether a change was refused because another came first. */
  static boolean wasOvertaken(TException failure) {
    return OVERTAKEN.matcher(HiveErrors.reason(failure)).find();
  }

  /**
   * Under a lock, the condition still stops a request that arrives after the lock has gone. So it
   * is always sent, unless the server has shown that it fails on conditions.
   */
  void replace(Table before, Table after) throws TException {
    if (!holds()) {
      throw CatalogErrors.rejected(name);
    }
    Map<String, String> plain = Map.of(Entries.KEEP_STATISTICS, "true");
    if (needsCondition || !metastore.failsOnConditions()) {
      Map<String, String> conditional = new HashMap<>(plain);
      conditional.put("expected_parameter_key", Entries.METADATA_LOCATION);
      Entries.pointerOf(before).ifPresent(at -> conditional.put("expected_parameter_value", at));
      try {
        alter(before, after, conditional);
        return;
      } catch (MetaException e) {
        if (needsCondition || wasOvertaken(e) || HiveErrors.isDenial(e) || !isUntouched(before)) {
          throw e;
        }
      }
    }
    alter(before, after, plain);
    metastore.noteThatConditionsFail();
  }

  @Override
  public void close() {
    try {
      if (lock != null) {
        lock.close();
      }
    } finally {
      queue.unlock();
    }
  }

  private boolean holds() {
    return lock == null || lock.renew();
  }

  /** Whether the failed change certainly did nothing, and the turn is still ours. */
  private boolean isUntouched(Table before) {
    try {
      return metastore
              .find(client -> client.getTable(before.getDbName(), before.getTableName()))
              .flatMap(Entries::pointerOf)
              .equals(Entries.pointerOf(before))
          && holds();
    } catch (SeracException cannotTell) {
      return false;
    }
  }

  private void alter(Table before, Table after, Map<String, String> context) throws TException {
    metastore.send(
        client ->
            client.alter_table_with_environmentContext(
                before.getDbName(), before.getTableName(), after, new EnvironmentContext(context)));
  }
}
