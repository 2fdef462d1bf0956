package dev.serac.commit;

import com.google.common.util.concurrent.Striped;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.commit.Attempt.Fate;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One atomic commit to one or more tables: load, propose, send, and after a lost race start again.
 *
 * <p>An attempt whose reply was lost stays in doubt until the table's history settles it. Trying
 * again is safe meanwhile, since at most one of two attempts on the same base can land. While any
 * is in doubt, nothing is deleted.
 */
final class CommitLoop {
  /** Writers of one JVM take turns, as racing each other would only waste their attempts. */
  private static final Striped<Lock> QUEUES = Striped.lazyWeakLock(1 << 16);

  private final Catalog catalog;
  private final List<Participant> participants;
  private final List<Round> sent = new ArrayList<>();

  /** One attempt for each participant, sent together. */
  private record Round(List<Attempt> attempts, RuntimeException failure) {
    boolean replyWasLost() {
      return !(failure instanceof SeracException known)
          || known.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN;
    }

    boolean lostRace() {
      return failure instanceof SeracException known
          && (known.code() == ErrorCode.COMMIT_REJECTED
              || known.code() == ErrorCode.TABLE_ALREADY_EXISTS);
    }

    Fate fateIn(List<Optional<Table>> latest) {
      Fate fate =
          IntStream.range(0, attempts.size())
              .filter(i -> replyWasLost() || attempts.get(i).leavesItsOwnMark())
              .mapToObj(i -> attempts.get(i).fateIn(latest.get(i)))
              .max(Comparator.naturalOrder())
              .orElse(Fate.OPEN);
      // Even a refusal is checked: a client that resends a request is refused by its own commit.
      return replyWasLost() || fate == Fate.LANDED ? fate : Fate.CANNOT_LAND;
    }
  }

  CommitLoop(Catalog catalog, List<Participant> participants) {
    this.catalog = catalog;
    this.participants = participants;
  }

  /** The tables with their changes, in the participants' order. */
  List<Table> run() {
    Deque<Lock> held = new ArrayDeque<>();
    try {
      for (Lock queue : QUEUES.bulkGet(participants.stream().map(this::queueKey).toList())) {
        queue.lockInterruptibly();
        held.push(queue);
      }
      return retry();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw giveUp(CommitErrors.interrupted(first(), e));
    } catch (RuntimeException failure) {
      throw giveUp(failure);
    } finally {
      held.forEach(Lock::unlock);
    }
  }

  private List<Table> retry() {
    Map<String, String> properties = first().metadata().properties();
    RetryBudget races = RetryBudget.of(properties);
    RetryBudget statusChecks = RetryBudget.ofStatusChecks(properties);
    boolean mayTry = true;
    while (true) {
      List<Optional<Table>> latest = load(statusChecks);
      List<Round> landed = sent.stream().filter(r -> r.fateIn(latest) == Fate.LANDED).toList();
      if (!landed.isEmpty()) {
        deleteAllBut(landed.stream().flatMap(round -> round.attempts().stream()).toList());
        return latest.stream().map(Optional::orElseThrow).toList();
      }
      RuntimeException lastFailure = sent.isEmpty() ? null : sent.get(sent.size() - 1).failure();
      sent.removeIf(round -> round.fateIn(latest) == Fate.CANNOT_LAND);
      // The name may be a view's, which no further try would find among the tables.
      if (lastFailure instanceof SeracException refusal
          && refusal.code() == ErrorCode.TABLE_ALREADY_EXISTS) {
        throw refusal;
      }
      if (lastFailure != null && races.isRefusedWithoutRival()) {
        throw CommitErrors.refusedWithoutRival(first(), lastFailure);
      }
      if (!mayTry || sent.stream().anyMatch(round -> round.fateIn(latest) == Fate.UNKNOWABLE)) {
        throw CommitErrors.outOfRetries(latest.get(0).orElse(first()), lastFailure);
      }
      List<Attempt> attempts = propose(latest);
      if (attempts == null) {
        mayTry = races.pause();
        continue;
      }
      try {
        return send(attempts);
      } catch (RuntimeException failure) {
        Round round = new Round(attempts, failure);
        if (!round.replyWasLost() && !round.lostRace()) {
          throw failure;
        }
        // The first lost reply is looked into at once: most often the commit has landed.
        mayTry =
            round.replyWasLost()
                ? !inDoubt() || statusChecks.pause()
                : races.pauseAfterRefusalOf(pointers(latest));
        sent.add(round);
      }
    }
  }

  private List<Optional<Table>> load(RetryBudget statusChecks) {
    while (true) {
      try {
        return participants.stream().map(participant -> participant.load(catalog)).toList();
      } catch (RuntimeException failure) {
        if (!inDoubt() || !statusChecks.pause()) {
          throw failure;
        }
      }
    }
  }

  /** Null if the base was overtaken and expired while it was being read. */
  private @Nullable List<Attempt> propose(List<Optional<Table>> latest) {
    try {
      return IntStream.range(0, latest.size())
          .mapToObj(i -> participants.get(i).attemptOn(latest.get(i)))
          .toList();
    } catch (SeracException failure) {
      if (failure.code() != ErrorCode.FILE_NOT_FOUND) {
        throw failure;
      }
      List<Optional<Table>> now = participants.stream().map(each -> each.load(catalog)).toList();
      if (pointers(now).equals(pointers(latest))) {
        throw failure;
      }
      return null;
    }
  }

  private List<Table> send(List<Attempt> attempts) {
    boolean changesNothing = attempts.stream().allMatch(Attempt::isEmpty);
    // A table without updates goes along with the others, so that the catalog checks it too.
    List<Table> committed =
        changesNothing
            ? attempts.stream().map(Attempt::base).toList()
            : catalog.commit(attempts.stream().map(Attempt::toCommit).toList());
    if (!changesNothing || !inDoubt()) {
      deleteAllBut(attempts);
    }
    return committed;
  }

  private RuntimeException giveUp(RuntimeException failure) {
    Optional<Round> doubtful = sent.stream().filter(Round::replyWasLost).findFirst();
    if (doubtful.isEmpty()) {
      deleteAllBut(List.of());
      return failure;
    }
    SeracException unknown = CommitErrors.outcomeUnknown(first(), doubtful.get().failure());
    unknown.addSuppressed(failure);
    return unknown;
  }

  private boolean inDoubt() {
    return sent.stream().anyMatch(Round::replyWasLost);
  }

  private void deleteAllBut(List<Attempt> landed) {
    Set<String> needed =
        landed.stream()
            .flatMap(attempt -> attempt.proposal().neededFiles().stream())
            .collect(Collectors.toSet());
    participants.forEach(each -> each.workspace().deleteAllBut(needed, each.origin().storage()));
  }

  private Table first() {
    return participants.get(0).origin();
  }

  private String queueKey(Participant participant) {
    return participant.origin().metadata().location();
  }

  private static List<Optional<String>> pointers(List<Optional<Table>> tables) {
    return tables.stream().map(table -> table.map(Table::metadataLocation)).toList();
  }
}
