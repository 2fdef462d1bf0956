package dev.serac.commit.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.commit.JobVersion;
import dev.serac.commit.simulation.Statement.Check;
import dev.serac.commit.simulation.Statement.Effect;
import dev.serac.commit.simulation.Statement.Kind;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.DataFile.Content;
import dev.serac.format.Operation;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.DeleteIndex;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.scan.VectorFiles.Vector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs a statement as Spark's side does: scan, write files, commit with conflict checks. */
final class Writer extends Actor {
  private enum Mode {
    COPY_ON_WRITE,
    MERGE_ON_READ,
    /** On format 2, with one delete file for a partition. */
    MERGE_ON_READ_BY_PARTITION
  }

  private final Statement statement;
  private final Mode mode;
  private final boolean serializable;
  private final JobVersion job;
  private final SnapshotChange.Builder change = SnapshotChange.builder();
  private Effect planned;
  private SnapshotChange built;

  Writer(History history, Statement statement) {
    super(history);
    Random random = history.world.random;
    this.statement = statement;
    this.mode = Mode.values()[history.formatVersion == 1 ? 0 : random.nextInt(3)];
    this.serializable = random.nextInt(4) > 0;
    this.job = random.nextInt(6) == 0 ? new JobVersion("job", random.nextInt(3)) : null;
  }

  @Override
  List<Runnable> steps() {
    return List.of(this::write, () -> committer.commit(table, built));
  }

  private void write() {
    change.readAt(table.metadata().currentSnapshot().orElse(null));
    if (statement.kind().isBlind()) {
      writeBlindly();
    } else {
      changeRows();
    }
    if (job != null) {
      change.transaction(job);
    }
    built = change.build();
  }

  private void writeBlindly() {
    List<Row> source = statement.effectOn(List.of()).added();
    change.add(history.files.write(Content.DATA, source));
    if (statement.kind() == Kind.BLIND_UPSERT) {
      change.add(history.files.write(Content.EQUALITY_DELETES, source));
    } else if (statement.kind() == Kind.DELETE_PARTITION) {
      change.operation(Operation.DELETE).removeMatching(statement.partition());
    }
  }

  private void changeRows() {
    List<FileTask> tasks = TableScan.of(table).filter(statement.scanFilter()).plan().tasks();
    List<Map<Integer, Row>> contents = tasks.stream().map(history.files::liveRows).toList();
    planned = statement.effectOn(contents.stream().flatMap(c -> c.values().stream()).toList());
    assertEquals(statement.effectOn(history.rowsOf(table)), planned, () -> this + " misread");

    List<Vector> masks = new ArrayList<>();
    for (int i = 0; i < tasks.size(); i++) {
      List<Row> kept = new ArrayList<>();
      PositionSet hit = new PositionSet();
      for (Map.Entry<Integer, Row> row : contents.get(i).entrySet()) {
        if (planned.removed().contains(row.getValue())) {
          hit.add(row.getKey());
        } else {
          kept.add(row.getValue());
        }
      }
      if (!hit.isEmpty() && mode == Mode.COPY_ON_WRITE) {
        replace(tasks.get(i), kept);
      } else if (!hit.isEmpty()) {
        masks.add(mask(tasks.get(i), hit));
      }
    }
    writeMasks(masks);
    change
        .operation(Operation.OVERWRITE)
        .add(history.files.write(Content.DATA, planned.added()))
        .positions(history.files::deletedPositions);
    if (serializable) {
      statement.checks(history.leftOut).forEach(change::check);
    }
  }

  private void replace(FileTask task, List<Row> kept) {
    change.add(history.files.write(Content.DATA, kept));
    if (history.leftOut == Check.FILES_UNCHANGED) {
      change.remove(List.of(task.data()));
    } else {
      change.replace(List.of(task));
    }
  }

  private Vector mask(FileTask task, PositionSet hit) {
    change.mask(List.of(task));
    if (history.formatVersion >= 3 || mode == Mode.MERGE_ON_READ) {
      hit.addAll(history.files.deletedPositions(task));
    }
    if (history.formatVersion == 2 && mode == Mode.MERGE_ON_READ) {
      change.remove(
          task.deletes().stream()
              .filter(entry -> DeleteIndex.referencedDataFile(entry.file()).isPresent())
              .toList());
    }
    return new Vector(task.file(), hit);
  }

  private void writeMasks(List<Vector> masks) {
    if (history.formatVersion >= 3 && !masks.isEmpty()) {
      change.add(history.files.writeVectors(masks));
    } else if (mode == Mode.MERGE_ON_READ) {
      masks.forEach(mask -> change.add(List.of(history.files.writePositions(List.of(mask)))));
    } else {
      masks.stream()
          .collect(groupingBy(mask -> mask.dataFile().partition(), LinkedHashMap::new, toList()))
          .values()
          .forEach(shared -> change.add(List.of(history.files.writePositions(shared))));
    }
  }

  /** A serializable statement must have done what it would do if it ran alone, now. */
  @Override
  void applyToModel() {
    Effect serial = statement.effectOn(history.rows);
    Effect effect = statement.kind().isBlind() ? serial : planned;
    if (serializable) {
      assertEquals(serial, effect, () -> this + " fits no serial order");
    }
    for (Row row : effect.removed()) {
      assertTrue(history.rows.remove(row), () -> this + " changed " + row + ", which was gone");
    }
    history.rows.addAll(effect.added());
    if (job != null) {
      assertTrue(job.version() > history.jobVersion, () -> this + " repeats a job");
      history.jobVersion = job.version();
    }
  }

  @Override
  void checkOutcome() {
    super.checkOutcome();
    if (outcome == Outcome.REFUSED && built != null && history.world.isCalm()) {
      assertFalse(
          built.ownedFiles().stream().anyMatch(history.storage::has), () -> this + " left files");
    }
  }

  @Override
  boolean mayConflict() {
    return !statement.kind().isBlind();
  }

  @Override
  boolean mayDoNothing() {
    return job != null && job.version() <= history.jobVersion;
  }

  @Override
  boolean mayMissFiles() {
    return built == null;
  }

  @Override
  public String toString() {
    String how = statement.kind().isBlind() ? "" : " " + mode + (serializable ? "" : " snapshot");
    return statement + how + (job == null ? "" : " job " + job.version());
  }
}
