package dev.serac.commit.simulation;

import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.TableName;
import dev.serac.catalog.pointer.Pointers;
import dev.serac.catalog.pointer.Swap;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The pointer of one table. A swap may be refused, lost, unanswered, or land much later. */
final class FaultyPointer implements Pointers {
  private static final int PAUSE_PERCENT = 25;
  private static final int SWAP_FAULT_WEIGHT = 5;

  private final World world;
  private String location;

  FaultyPointer(World world) {
    this.world = world;
  }

  @Override
  public Optional<String> find(ObjectKind kind, TableName name) {
    world.pause(PAUSE_PERCENT);
    world.mayFail(ErrorCode.CATALOG_UNAVAILABLE, "the catalog is down");
    Optional<String> found = Optional.ofNullable(location);
    world.pause(PAUSE_PERCENT / 2);
    return found;
  }

  @Override
  public void swap(List<Swap> swaps) {
    Swap swap = swaps.get(0);
    Actor sender = world.caller();
    world.pause(PAUSE_PERCENT);
    world.mayFail(ErrorCode.CATALOG_UNAVAILABLE, "the catalog is down");
    if (world.strikes(SWAP_FAULT_WEIGHT, "a swap is held up")) {
      world.deliverLater(() -> apply(swap, sender));
      throw noReply();
    }
    boolean landed = apply(swap, sender);
    world.pause(PAUSE_PERCENT);
    if (world.strikes(SWAP_FAULT_WEIGHT, "the reply to a swap is lost")) {
      throw noReply();
    }
    if (!landed) {
      throw new SeracException(ErrorCode.COMMIT_REJECTED, "The pointer has moved.");
    }
  }

  private boolean apply(Swap swap, Actor sender) {
    if (!Objects.equals(swap.expected(), location)) {
      return false;
    }
    location = swap.next();
    if (sender != null) {
      sender.land(location);
    }
    return true;
  }

  private static SeracException noReply() {
    return new SeracException(ErrorCode.COMMIT_OUTCOME_UNKNOWN, "The catalog did not answer.");
  }

  @Override
  public List<TableName> list(ObjectKind kind, List<String> namespace) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean drop(ObjectKind kind, TableName name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void rename(ObjectKind kind, TableName from, TableName to) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
