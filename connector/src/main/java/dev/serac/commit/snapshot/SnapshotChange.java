package dev.serac.commit.snapshot;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.JobVersion;
import dev.serac.commit.Proposal;
import dev.serac.commit.Workspace;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A new snapshot: files added to a branch and taken from it. */
public final class SnapshotChange implements Change {
  private final FileChanges files;
  private final List<String> ownedFiles;
  private final String branch;
  private final boolean stageOnly;
  private final boolean hasRead;
  private final @Nullable Snapshot read;
  private final List<ConflictCheck> checks;
  private final @Nullable Function<FileTask, PositionSet> positions;
  private final Operation operation;
  private final Map<String, String> summary;
  private final @Nullable JobVersion jobVersion;
  private final Predicate<TableMetadata> isRedundant;

  private SnapshotChange(Builder from) {
    files =
        new FileChanges(
            List.copyOf(from.added),
            List.copyOf(from.replaced),
            List.copyOf(from.masked),
            List.copyOf(from.removed),
            from.removeMatching,
            List.copyOf(from.spared),
            from.replacesPartitions,
            from.oldManifests,
            from.newManifests,
            from.mergesManifests,
            from.isRewrite,
            from.dataSequenceNumber);
    ownedFiles = List.copyOf(from.ownedFiles);
    branch = from.branch;
    stageOnly = from.stageOnly;
    hasRead = from.hasRead;
    read = from.read;
    checks = List.copyOf(from.checks);
    positions = from.positions;
    operation = files.operation().orElse(from.operation);
    summary = new LinkedHashMap<>(from.summary);
    jobVersion = from.jobVersion;
    isRedundant = from.isRedundant;
  }

  public static Builder builder() {
    return new Builder();
  }

  @Override
  public List<String> ownedFiles() {
    return ownedFiles;
  }

  /** Whether committing to this base would be refused as a conflict. Writes nothing. */
  public boolean conflictsWith(Table base) {
    try {
      Head head = Head.of(base, branch);
      check(head, new RowDeletes(head, files, positions));
      return false;
    } catch (SeracException failure) {
      if (failure.code() != ErrorCode.COMMIT_CONFLICT) {
        throw failure;
      }
      return true;
    }
  }

  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    TableMetadata metadata = base.metadata();
    if (isRedundant.test(metadata)) {
      return Proposal.NOTHING;
    }
    Head head = Head.of(base, branch);
    RowDeletes rowDeletes = new RowDeletes(head, files, positions);
    Removals removals = check(head, rowDeletes);
    List<DataFile> added = rowDeletes.filesToAdd(workspace);
    DanglingDeletes.addTo(removals, head, files);
    SnapshotWriter.Written written =
        new SnapshotWriter(head, files, workspace).write(added, removals, operation, summary);

    long snapshotId = written.snapshot().snapshotId();
    List<Update> updates = new ArrayList<>(List.of(new Update.AddSnapshot(written.snapshot())));
    if (!stageOnly) {
      SnapshotRef ref = metadata.ref(branch).orElse(SnapshotRef.branch(snapshotId));
      updates.add(new Update.SetSnapshotRef(branch, ref.movedTo(snapshotId)));
    }
    if (jobVersion != null) {
      updates.add(jobVersion.record());
    }
    return new Proposal(updates, written.files());
  }

  /** Fails on a conflict, or returns what the snapshot must remove from the head. */
  private Removals check(Head head, RowDeletes rowDeletes) {
    boolean moved = !hasRead || !head.isAt(read);
    if (moved) {
      ConcurrentCommits others = new ConcurrentCommits(head, read, files);
      checks.forEach(check -> check.verify(others));
    }
    Removals removals = Removals.askedBy(files, head);
    rowDeletes.reconcile(moved, removals);
    return removals;
  }

  /** Starts as an empty append to {@code main}. */
  public static final class Builder {
    private final List<DataFile> added = new ArrayList<>();
    private final Set<String> ownedFiles = new LinkedHashSet<>();
    private final List<FileTask> replaced = new ArrayList<>();
    private final List<FileTask> masked = new ArrayList<>();
    private final List<ManifestEntry> removed = new ArrayList<>();
    private final List<ManifestEntry> spared = new ArrayList<>();
    private final List<ConflictCheck> checks = new ArrayList<>();
    private final Map<String, String> summary = new LinkedHashMap<>();
    private String branch = SnapshotRef.MAIN;
    private boolean stageOnly;
    private boolean hasRead;
    private @Nullable Snapshot read;
    private @Nullable Expression removeMatching;
    private boolean replacesPartitions;
    private List<ManifestFile> oldManifests = List.of();
    private List<ManifestFile> newManifests = List.of();
    private boolean mergesManifests;
    private boolean isRewrite;
    private @Nullable Long dataSequenceNumber;
    private @Nullable Function<FileTask, PositionSet> positions;
    private Operation operation = Operation.APPEND;
    private @Nullable JobVersion jobVersion;
    private Predicate<TableMetadata> isRedundant = table -> false;

    private Builder() {}

    /** A branch that does not exist yet starts from {@code main}. */
    public Builder branch(String name) {
      branch = name;
      return this;
    }

    /** Adds the snapshot to the table, and leaves the branch where it is. */
    public Builder stageOnly() {
      stageOnly = true;
      return this;
    }

    /** The snapshot that the statement read, or null if the branch had none. */
    public Builder readAt(@Nullable Snapshot snapshot) {
      hasRead = true;
      read = snapshot;
      return this;
    }

    /** Data or delete files written for this change. They are deleted if it cannot land. */
    public Builder add(Collection<DataFile> files) {
      files.forEach(file -> ownedFiles.add(file.location()));
      return adopt(files);
    }

    /** Adds files that are never deleted when the commit fails. */
    public Builder adopt(Collection<DataFile> files) {
      added.addAll(files);
      return this;
    }

    /** Removes data files whose rows were copied. They must be live, with the same deletes. */
    public Builder replace(Collection<FileTask> tasks) {
      replaced.addAll(tasks);
      return this;
    }

    /**
     * Names the data files that added position deletes apply to. They must be live, and no other
     * commit may have deleted the same rows. A vector must hold the task's position deletes too: it
     * takes their place, and is merged with a vector that was committed meanwhile.
     */
    public Builder mask(Collection<FileTask> tasks) {
      masked.addAll(tasks);
      return this;
    }

    /**
     * How to read a file's position deletes, after a race on that file. Without it only vectors can
     * be compared, and any new position delete file is a conflict.
     */
    public Builder positions(Function<FileTask, PositionSet> reader) {
      positions = reader;
      return this;
    }

    /** Removes data files, which must be live, or delete files that added ones supersede. */
    public Builder remove(Collection<ManifestEntry> entries) {
      removed.addAll(entries);
      return this;
    }

    /**
     * Removes each file whose rows all match when the commit is made. A file that may match in part
     * is a conflict, unless this change replaces, masks or spares it.
     */
    public Builder removeMatching(Expression filter) {
      removeMatching = filter;
      return this;
    }

    /** Data files that {@link #removeMatching} leaves alone: they were read, and no row matches. */
    public Builder spare(Collection<ManifestEntry> entries) {
      spared.addAll(entries);
      return this;
    }

    /** Removes whatever the partitions of the added files hold when the commit is made. */
    public Builder replacePartitions() {
      replacesPartitions = true;
      return this;
    }

    /** Declares that no row changes. */
    public Builder rewrite() {
      isRewrite = true;
      return this;
    }

    /** A rewrite whose files count as this old, so that later equality deletes apply to them. */
    public Builder rewrite(long startSequenceNumber) {
      dataSequenceNumber = startSequenceNumber;
      return rewrite();
    }

    /** A rewrite of manifests. The new ones hold the old ones' live files as existing entries. */
    public Builder swapManifests(List<ManifestFile> old, List<ManifestFile> fresh) {
      oldManifests = List.copyOf(old);
      newManifests = List.copyOf(fresh);
      fresh.forEach(manifest -> ownedFiles.add(manifest.location()));
      return rewrite();
    }

    /** A rewrite that merges small manifests, however few there are. */
    public Builder mergeManifests() {
      mergesManifests = true;
      return rewrite();
    }

    /** The operation to record if nothing is added or removed. Otherwise the files decide it. */
    public Builder operation(Operation whenEmpty) {
      operation = whenEmpty;
      return this;
    }

    public Builder summary(String key, String value) {
      summary.put(key, value);
      return this;
    }

    public Builder summary(Map<String, String> entries) {
      summary.putAll(entries);
      return this;
    }

    /** Records the job's version with the snapshot, and commits nothing if it has landed. */
    public Builder transaction(JobVersion version) {
      jobVersion = version;
      return summary("serac.txn.app-id", version.appId())
          .summary("serac.txn.version", Long.toString(version.version()))
          .unless(version::hasLandedIn);
    }

    /** Commits nothing to a base of which this holds. */
    public Builder unless(Predicate<TableMetadata> alreadyDone) {
      isRedundant = isRedundant.or(alreadyDone);
      return this;
    }

    public Builder check(ConflictCheck... more) {
      checks.addAll(List.of(more));
      return this;
    }

    public SnapshotChange build() {
      if (!checks.isEmpty() && !hasRead) {
        throw new IllegalStateException("Conflict checks need the snapshot that was read");
      }
      Set<String> targets = new HashSet<>();
      masked.forEach(task -> targets.add(task.file().location()));
      added.forEach(file -> targets.add(file.location()));
      for (DataFile file : added) {
        String target = file.referencedDataFile();
        if (!isRewrite && target != null && !targets.contains(target)) {
          throw new IllegalStateException("Deletes are added for a file not masked: " + target);
        }
      }
      return new SnapshotChange(this);
    }
  }
}
