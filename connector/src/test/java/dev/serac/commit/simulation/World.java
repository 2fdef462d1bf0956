package dev.serac.commit.simulation;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.scan.ManifestStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/**
 * Decides, from one seed, who runs next and which call fails.
 *
 * <p>There are no threads to schedule: in the middle of one actor's call to the store or the
 * catalog, other actors take steps on the same stack.
 */
final class World {
  /** The end of a process. No handler of the product's gets to clean up after it. */
  static final class Crash extends Error {
    private static final long serialVersionUID = 1L;
  }

  final Random random;
  final List<String> trace = new ArrayList<>();
  private final List<Actor> waiting = new ArrayList<>();
  private final Deque<Actor> running = new ArrayDeque<>();
  private final List<Runnable> lateRequests = new ArrayList<>();
  private final int faultsIn1000;
  private volatile boolean manifestsFail;

  World(Random random, int faultsIn1000) {
    this.random = random;
    this.faultsIn1000 = faultsIn1000;
  }

  boolean isCalm() {
    return faultsIn1000 == 0;
  }

  void start(Actor actor) {
    waiting.add(actor);
  }

  /** Until no more than so many actors are under way. */
  void runDownTo(int actors) {
    while (waiting.size() > actors) {
      step();
    }
  }

  void deliverLateRequests() {
    while (!lateRequests.isEmpty()) {
      lateRequests.remove(0).run();
    }
  }

  void deliverLater(Runnable request) {
    lateRequests.add(request);
  }

  /** Whose call this is. Null for the simulation's own, which never fail. */
  Actor caller() {
    return running.peek();
  }

  void note(String event) {
    trace.add("  ".repeat(running.size()) + event);
  }

  /** A moment at which others may run. */
  void pause(int percent) {
    if (caller() == null) {
      return;
    }
    while (!waiting.isEmpty() && random.nextInt(100) < percent) {
      step();
    }
    if (!lateRequests.isEmpty() && random.nextInt(100) < percent) {
      lateRequests.remove(random.nextInt(lateRequests.size())).run();
    }
    manifestsFail = random.nextInt(1000) < faultsIn1000;
  }

  /** Whether the caller's request meets a fault, at a multiple of the usual rate. */
  boolean strikes(int weight, String fault) {
    Actor caller = caller();
    if (caller == null) {
      return false;
    }
    if (caller.outcome == Actor.Outcome.CRASHED || random.nextInt(10_000) < faultsIn1000) {
      caller.outcome = Actor.Outcome.CRASHED;
      throw new Crash();
    }
    boolean strikes = random.nextInt(1000) < weight * faultsIn1000;
    if (strikes) {
      note(fault);
    }
    return strikes;
  }

  void mayFail(ErrorCode code, String fault) {
    if (strikes(1, fault)) {
      throw new SeracException(code, fault);
    }
  }

  /**
   * Manifests are read and written side by side, in no fixed order. So that a seed still fixes the
   * history, their fate is drawn beforehand.
   */
  boolean manifestsFail() {
    return manifestsFail;
  }

  private void step() {
    Actor actor = waiting.remove(random.nextInt(waiting.size()));
    if (random.nextInt(8) == 0) {
      ManifestStore.forgetAll(); // As if it ran in another process.
    }
    running.push(actor);
    actor.step();
    running.pop();
    manifestsFail = false;
    if (actor.outcome == null) {
      waiting.add(actor);
    }
  }
}
