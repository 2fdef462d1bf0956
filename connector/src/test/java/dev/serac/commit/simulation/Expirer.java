package dev.serac.commit.simulation;

import dev.serac.catalog.Table;
import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.commit.expiry.UnusedFiles;
import dev.serac.error.SeracException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Expires all but the last snapshot or two, and later deletes the files that only they used. */
final class Expirer extends Actor {
  private final int number;
  private final ExpireSnapshots policy;
  private final List<String> unused = new ArrayList<>();
  private Table before;
  private Table after;

  Expirer(History history, int number) {
    super(history);
    this.number = number;
    this.policy =
        new ExpireSnapshots(0, Long.MAX_VALUE, 1 + history.world.random.nextInt(2), Set.of());
  }

  @Override
  List<Runnable> steps() {
    return List.of(this::expire, this::findUnused, () -> history.storage.delete(unused));
  }

  private void expire() {
    after =
        committer.commit(
            table,
            (base, workspace) -> {
              before = base;
              return policy.proposeOn(base, workspace);
            });
  }

  private void findUnused() {
    UnusedFiles files = UnusedFiles.between(before, after);
    files.contentFiles().forEach(file -> unused.add(file.location()));
    files.manifests().forEach(manifest -> unused.add(manifest.location()));
    unused.addAll(files.manifestLists());
  }

  /** A failure to clean up says nothing about the commit before it. */
  @Override
  Outcome outcomeOf(SeracException failure) {
    Outcome ofCommit = super.outcomeOf(failure);
    return after == null ? ofCommit : Outcome.ACKNOWLEDGED;
  }

  @Override
  boolean mayConflict() {
    return false;
  }

  @Override
  boolean mayDoNothing() {
    return true;
  }

  @Override
  boolean mayMissFiles() {
    return after != null;
  }

  @Override
  public String toString() {
    return "#" + number + " EXPIRE";
  }
}
