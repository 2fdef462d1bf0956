package dev.serac.procedures.compaction;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.Update;
import dev.serac.spark.rewrite.SpliceCost;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Commits those rewrites whose inputs are unchanged in the base, and sets the others aside. It owns
 * no files, as those set aside may yet be saved. What it reports is of its last attempt.
 */
final class RewriteCommit implements Change {
  private final List<Rewrite> rewrites;
  private final Supplier<SnapshotChange.Builder> emptyChange;
  private final List<Rewrite> included = new ArrayList<>();
  private final List<Rewrite> stale = new ArrayList<>();
  private int removedDeleteFiles;

  RewriteCommit(List<Rewrite> rewrites, Supplier<SnapshotChange.Builder> emptyChange) {
    this.rewrites = rewrites;
    this.emptyChange = emptyChange;
  }

  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    included.clear();
    stale.clear();
    sort(rewrites, base);
    Proposal proposal =
        included.isEmpty() ? Proposal.NOTHING : change(included).proposeOn(base, workspace);
    removedDeleteFiles = removedDeleteFiles(proposal);
    return proposal;
  }

  List<Rewrite> included() {
    return included;
  }

  List<Rewrite> stale() {
    return stale;
  }

  int removedDeleteFiles() {
    return removedDeleteFiles;
  }

  /** Halves until it finds the rewrites that conflict, which are usually none or few. */
  private void sort(List<Rewrite> some, Table base) {
    if (!change(some).conflictsWith(base)) {
      included.addAll(some);
    } else if (some.size() == 1) {
      stale.addAll(some);
    } else {
      sort(some.subList(0, some.size() / 2), base);
      sort(some.subList(some.size() / 2, some.size()), base);
    }
  }

  private SnapshotChange change(List<Rewrite> some) {
    SnapshotChange.Builder change = emptyChange.get();
    some.forEach(rewrite -> change.replace(rewrite.current()).adopt(rewrite.newFiles()));
    SpliceCost cost = some.stream().map(Rewrite::cost).reduce(SpliceCost.NONE, SpliceCost::plus);
    return change.summary(cost.summary()).build();
  }

  private static int removedDeleteFiles(Proposal proposal) {
    return proposal.updates().stream()
        .filter(Update.AddSnapshot.class::isInstance)
        .map(update -> ((Update.AddSnapshot) update).snapshot().summary())
        .mapToInt(summary -> NumberUtils.toInt(summary.get("removed-delete-files")))
        .sum();
  }
}
