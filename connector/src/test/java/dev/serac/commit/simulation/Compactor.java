package dev.serac.commit.simulation;

import dev.serac.commit.simulation.Statement.Check;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.DataFile.Content;
import dev.serac.format.Snapshot;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import java.util.List;

/** Rewrites some files into one for each partition. The model's rows stay as they are. */
final class Compactor extends Actor {
  private final int number;
  private SnapshotChange change;

  Compactor(History history, int number) {
    super(history);
    this.number = number;
  }

  @Override
  List<Runnable> steps() {
    return List.of(this::rewrite, () -> committer.commit(table, change));
  }

  private void rewrite() {
    Snapshot read = table.metadata().currentSnapshot().orElse(null);
    List<FileTask> inputs =
        TableScan.of(table).plan().tasks().stream()
            .filter(task -> history.world.random.nextInt(4) > 0)
            .toList();
    SnapshotChange.Builder builder =
        SnapshotChange.builder()
            .readAt(read)
            .rewrite(read == null ? 0 : read.sequenceNumber())
            .positions(history.files::deletedPositions)
            .add(history.files.write(Content.DATA, history.files.liveRows(inputs)));
    if (history.leftOut == Check.FILES_UNCHANGED) {
      builder.remove(inputs.stream().map(FileTask::data).toList());
    } else {
      builder.replace(inputs);
    }
    change = builder.build();
  }

  @Override
  boolean mayConflict() {
    return true;
  }

  @Override
  boolean mayDoNothing() {
    return false;
  }

  @Override
  boolean mayMissFiles() {
    return change == null;
  }

  @Override
  public String toString() {
    return "#" + number + " COMPACT";
  }
}
