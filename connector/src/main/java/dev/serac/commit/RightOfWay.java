package dev.serac.commit;

import dev.serac.format.TableMetadata;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Lets a statement that has lost a race finish before this JVM's compactions commit again. A quick
 * compaction that is run over and over would otherwise take the statement's files every time.
 */
public final class RightOfWay implements AutoCloseable {
  private static final long MAX_WAIT_MINUTES = 10;
  private static final Set<RightOfWay> CLAIMS = ConcurrentHashMap.newKeySet();

  private final String tableLocation;
  private final Thread owner = Thread.currentThread();
  private final CountDownLatch released = new CountDownLatch(1);

  /** Holds nothing back until it is {@linkplain #claim claimed}. */
  public RightOfWay(TableMetadata table) {
    this.tableLocation = table.location();
  }

  public void claim() {
    CLAIMS.add(this);
  }

  @Override
  public void close() {
    CLAIMS.remove(this);
    released.countDown();
  }

  /** Waits for the claims that there are now. Later ones do not count, so both sides get a turn. */
  public static void giveWay(TableMetadata table) {
    List<RightOfWay> claims =
        CLAIMS.stream().filter(claim -> claim.tableLocation.equals(table.location())).toList();
    // A writer that goes on to upkeep has landed, and must not be waited for.
    claims.stream()
        .filter(claim -> claim.owner.equals(Thread.currentThread()))
        .forEach(RightOfWay::close);
    try {
      for (RightOfWay claim : claims) {
        if (!claim.released.await(MAX_WAIT_MINUTES, TimeUnit.MINUTES)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
