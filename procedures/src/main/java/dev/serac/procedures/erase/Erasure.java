package dev.serac.procedures.erase;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.Updates;
import dev.serac.procedures.Call;
import dev.serac.procedures.orphans.KnownFiles;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The one commit after which a table refers to no trace of the rows. It is worked out anew for each
 * base, so it covers what other writers commit meanwhile, but no data file is read or copied twice.
 */
final class Erasure implements Change {
  record Report(Traces traces, List<String> movedRefs) {}

  private final Call call;
  private final OpenTable opened;
  private final Ownership ownership;
  private final UUID id = UUID.randomUUID();
  private final Set<String> written = new HashSet<>();
  private final Survey survey;
  private final Cleaner cleaner;
  private Meanings meanings;
  private Report report;

  /** Searches the table, and changes nothing. */
  Erasure(Call call, OpenTable table, String condition) {
    this.call = call;
    this.opened = table;
    this.meanings = new Meanings(condition, table.metadata());
    this.ownership = Ownership.of(call, table);
    this.survey = new Survey(call);
    this.cleaner = new Cleaner(call, written);
    this.report = search(table);
  }

  Report report() {
    return report;
  }

  /** Returns how many files it deleted. */
  long run() {
    // Whatever an unfinished erasure was looking for may be in any orphan.
    boolean resumes = !Journal.pendingIn(opened.metadata()).isEmpty();
    Table erased = commit();
    Orphans orphans = new Orphans(call, opened, resumes ? List.of() : meanings.all());
    return new Purge(call, opened.with(erased), ownership.folders(), orphans).run();
  }

  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    OpenTable table = opened.with(base);
    TableMetadata metadata = base.metadata();
    if (!Objects.equals(base.metadataLocation(), opened.table().metadataLocation())) {
      report = search(table);
    }
    List<Update> updates =
        new ArrayList<>(
            new CleanHistory(table, meanings, report.traces(), written)
                .updates(old -> clean(table, old)));
    // A sketch may be built on an earlier one, so no snapshot's statistics can be ruled out.
    metadata.statistics().forEach(s -> updates.add(new Update.RemoveStatistics(s.snapshotId())));
    metadata
        .partitionStatistics()
        .forEach(s -> updates.add(new Update.RemovePartitionStatistics(s.snapshotId())));

    Set<String> unused = unusedAfter(base, updates);
    Journal journal = Journal.in(metadata, id);
    written.add(journal.location());
    updates.add(journal.write(base, unused));
    return new Proposal(updates, written);
  }

  @Override
  public List<String> ownedFiles() {
    return List.copyOf(written);
  }

  private Table commit() {
    try {
      // Ahead of the commit, during which this JVM's other writers wait.
      new CleanHistory(opened, meanings, report.traces(), written)
          .needed()
          .forEach(s -> clean(opened, s));
    } catch (Exception failure) {
      opened.storage().delete(written);
      throw failure;
    }
    return call.commit(opened, this).after();
  }

  private Report search(OpenTable table) {
    if (!meanings.holdFor(table.metadata())) {
      throw EraseErrors.columnsChanged(table.table());
    }
    Traces traces = survey.of(table, meanings);
    ownership.requireOwn(traces, table.table());
    return new Report(traces, new CleanHistory(table, meanings, traces, written).movedRefs());
  }

  private Cleaner.Swap clean(OpenTable table, Snapshot old) {
    return cleaner.clean(table, old, meanings.in(old), report.traces());
  }

  /** With the earlier metadata files, and what earlier attempts wrote in vain. */
  private Set<String> unusedAfter(Table base, List<Update> updates) {
    TableMetadata after =
        Updates.apply(base.metadata(), updates, System.currentTimeMillis())
            .withMetadataLog(List.of());
    KnownFiles before = KnownFiles.of(base);
    KnownFiles kept = KnownFiles.of(new Table(base.name(), null, after, base.storage()));
    // An imported file that holds none of the rows is left to whoever else may use it.
    Set<String> unused =
        before.beyond(kept).filter(ownership::owns).collect(Collectors.toCollection(TreeSet::new));
    unused.addAll(before.metadataFiles());
    unused.addAll(written);
    kept.all().forEach(unused::remove);
    return unused;
  }
}
