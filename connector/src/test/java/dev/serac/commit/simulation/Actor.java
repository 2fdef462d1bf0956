package dev.serac.commit.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.catalog.Table;
import dev.serac.commit.Committer;
import dev.serac.error.SeracException;
import java.util.List;

/** One process's statement or procedure, cut into steps. The first step loads the table. */
abstract class Actor {
  enum Outcome {
    ACKNOWLEDGED,
    /** It said that it has changed nothing. */
    REFUSED,
    UNKNOWN,
    CRASHED
  }

  final History history;
  final Committer committer;

  /** Null while it is under way. */
  Outcome outcome;

  Table table;
  private int stepsTaken;
  private int landings;
  private int commitsAtStart;

  Actor(History history) {
    this.history = history;
    this.committer = history.newCommitter();
  }

  abstract List<Runnable> steps();

  /** Tells the model of its effect, at the moment when the catalog's pointer moves. */
  void applyToModel() {}

  /** Whether it may be told that another commit is in its way. */
  abstract boolean mayConflict();

  /** Whether it may succeed without a commit. */
  abstract boolean mayDoNothing();

  /** Whether it may miss a file that an expiry has deleted. */
  abstract boolean mayMissFiles();

  final void step() {
    List<Runnable> steps = steps();
    history.world.note(this + ": step " + stepsTaken);
    try {
      if (stepsTaken == 0) {
        commitsAtStart = history.commits();
        table = committer.latest();
      } else {
        steps.get(stepsTaken - 1).run();
      }
      outcome = stepsTaken++ == steps.size() ? Outcome.ACKNOWLEDGED : null;
    } catch (World.Crash crash) {
      outcome = Outcome.CRASHED;
    } catch (SeracException failure) {
      outcome = outcomeOf(failure);
    } catch (RuntimeException bug) {
      // The actor that was paused for this one would take it for a failure of its own call.
      throw new AssertionError(this + " failed", bug);
    }
    if (outcome != null) {
      history.world.note(this + ": " + outcome);
    }
  }

  final void land(String metadataLocation) {
    history.world.note(this + ": lands");
    landings++;
    applyToModel();
    history.landed(metadataLocation);
  }

  /** Once no request is on its way any more. */
  void checkOutcome() {
    assertTrue(landings <= 1, () -> this + " has landed twice");
    if (outcome == Outcome.ACKNOWLEDGED && !mayDoNothing()) {
      assertEquals(1, landings, () -> this + " was acknowledged, and is lost");
    } else if (outcome == Outcome.REFUSED) {
      assertEquals(0, landings, () -> this + " was refused, and has landed");
    }
  }

  Outcome outcomeOf(SeracException failure) {
    boolean overtaken = history.commits() > commitsAtStart;
    boolean hasCause =
        switch (failure.code()) {
          case STORE_UNAVAILABLE, CATALOG_UNAVAILABLE, COMMIT_OUTCOME_UNKNOWN ->
              !history.world.isCalm();
          case COMMIT_CONFLICT -> overtaken && mayConflict();
          case FILE_NOT_FOUND -> table != null && overtaken && mayMissFiles();
          default -> false;
        };
    if (!hasCause) {
      throw new AssertionError(this + " was refused without cause", failure);
    }
    history.world.note(this + ": " + failure.code());
    return switch (failure.code()) {
      case COMMIT_OUTCOME_UNKNOWN -> Outcome.UNKNOWN;
      default -> Outcome.REFUSED;
    };
  }
}
