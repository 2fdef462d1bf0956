package dev.serac.commit;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.format.Updates;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * One table's part in a commit.
 *
 * @param origin the version that the change was worked out from, or that a new table starts as
 */
record Participant(
    Table origin, boolean isNew, Workspace workspace, Function<Table, Proposal> proposer) {
  static Participant changing(Table base, Workspace workspace, Function<Table, Proposal> proposer) {
    return new Participant(base, false, workspace, proposer);
  }

  /** The table that has the name now. */
  Optional<Table> load(Catalog catalog) {
    return isNew ? catalog.findTable(origin.name()) : Optional.of(catalog.loadTable(origin.name()));
  }

  Attempt attemptOn(Optional<Table> latest) {
    if (isNew) {
      if (latest.isPresent()) {
        throw CommitErrors.createdMeanwhile(origin);
      }
      Proposal creation = Proposal.of(Updates.creating(origin.metadata()));
      return new Attempt(origin, true, creation.then(proposer.apply(origin)));
    }
    Table base = latest.orElseThrow();
    String uuid = origin.metadata().tableUuid();
    if (uuid != null && !Objects.equals(uuid, base.metadata().tableUuid())) {
      throw CommitErrors.anotherTable(origin);
    }
    Proposal proposal = proposer.apply(base);
    if (!proposal.neededFiles().isEmpty() && Fence.isBetween(origin.metadata(), base.metadata())) {
      throw CommitErrors.conflict(
          base, "erase_rows has deleted uncommitted files, which may be this write's", null);
    }
    return new Attempt(base, false, proposal);
  }
}
