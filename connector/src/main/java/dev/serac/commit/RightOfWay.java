package dev.serac.commit;

import com.google.common.primitives.Longs;
import dev.serac.catalog.Table;
import dev.serac.error.SeracException;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets a statement that has lost a race finish before a compaction commits again. A quick
 * compaction that is run over and over would otherwise take the statement's files every time.
 *
 * <p>A claim is an empty file beside the table's metadata, so that other processes see it. Its name
 * ends with how long it holds, as its process may die. No commit is safe because of it: where a
 * claim cannot be written or read, both sides go on without.
 */
public final class RightOfWay implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RightOfWay.class);
  private static final Duration SHORTEST = Duration.ofSeconds(30);
  private static final Duration LONGEST = Duration.ofMinutes(10);
  private static final long POLL_MILLIS = 200;
  private static final ThreadLocal<RightOfWay> OF_THREAD = new ThreadLocal<>();

  private final Table table;
  private final long startNanos = System.nanoTime();
  private final List<String> claims = new ArrayList<>();

  /** For a statement that starts now. Holds nothing back until it is claimed. */
  public RightOfWay(Table table) {
    this.table = table;
  }

  /** Asks for twice the time that the statement has taken so far. */
  public void claim() {
    claimFor(SHORTEST.plusNanos(2 * (System.nanoTime() - startNanos)));
  }

  void claimFor(Duration time) {
    String location = Locations.join(folder(table), UUID.randomUUID() + "." + time.toMillis());
    OF_THREAD.set(this);
    claims.add(location);
    quietly(table, () -> table.storage().write(location, new byte[0]));
  }

  @Override
  public void close() {
    if (!claims.isEmpty()) {
      OF_THREAD.remove();
      quietly(table, () -> table.storage().delete(claims));
      claims.clear();
    }
  }

  /** Waits for the claims that there are now. Later ones do not count, so both sides get a turn. */
  public static void giveWay(Table table) {
    // A writer that goes on to upkeep has landed, and must not be waited for.
    RightOfWay own = OF_THREAD.get();
    if (own != null) {
      own.close();
    }
    quietly(table, () -> awaitClaims(table));
  }

  private static void awaitClaims(Table table) {
    Map<String, Long> awaited = endsOfClaims(table);
    try {
      while (awaited.values().stream().anyMatch(end -> end > System.currentTimeMillis())) {
        Thread.sleep(POLL_MILLIS);
        awaited.keySet().retainAll(endsOfClaims(table).keySet());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    if (!awaited.isEmpty()) {
      table.storage().delete(awaited.keySet());
    }
  }

  private static Map<String, Long> endsOfClaims(Table table) {
    Map<String, Long> ends = new HashMap<>();
    table.storage().list(folder(table), claim -> ends.put(claim.location(), endMillis(claim)));
    return ends;
  }

  private static long endMillis(Storage.Entry claim) {
    Long asked = Longs.tryParse(StringUtils.substringAfterLast(claim.location(), "."));
    // The store's clock may be ahead of ours.
    return Math.min(claim.modifiedMillis(), System.currentTimeMillis())
        + Math.min(Objects.requireNonNullElse(asked, 0L), LONGEST.toMillis());
  }

  private static String folder(Table table) {
    return Locations.join(table.metadata().metadataFolder(), "right-of-way");
  }

  private static void quietly(Table table, Runnable request) {
    try {
      request.run();
    } catch (SeracException failure) {
      LOG.warn("Writers and compactions of {} cannot take turns: {}", table, failure.getMessage());
    }
  }
}
