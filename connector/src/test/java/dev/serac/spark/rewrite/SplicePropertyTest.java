package dev.serac.spark.rewrite;

import static org.junit.jupiter.api.Assertions.assertNull;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.splice.Concatenator;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.spark.encode.ParquetJudge;
import dev.serac.spark.encode.ParquetRowWriter;
import dev.serac.spark.encode.RandomRows;
import dev.serac.spark.encode.TestFiles;
import dev.serac.spark.encode.WrittenFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of one file, held after each step against a list of rows. */
class SplicePropertyTest {
  @TempDir Path folder;

  private Random dice;
  private RandomRows random;
  private Splices table;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("serac.seeds", 30));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSplicedFileHoldsWhatTheModelHolds(int seed) throws Exception {
    start(seed);
    List<InternalRow> rows = random.rows(table.schema(), random.pick(3, 200, 400));
    WrittenFile file = write(rows);

    for (int step = 0; step < 4 && file != null; step++) {
      evolveSometimes(rows);
      file = edit(file, rows);
      if (rows.isEmpty()) {
        assertNull(file);
      } else {
        ParquetJudge.assertHolds(file, table.schema(), rows);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void concatenatedFilesHoldTheirLiveRowsInOrder(int seed) throws Exception {
    start(seed);
    List<InternalRow> rows = new ArrayList<>();
    List<WrittenFile> files = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      evolveSometimes(rows);
      List<InternalRow> added = random.rows(table.schema(), random.pick(1, 5, 70, 200));
      files.add(write(added));
      rows.addAll(added);
    }

    ParquetRowWriter writer =
        new ParquetRowWriter(
            table.files().create(),
            table.schema(),
            TestFiles.settings(table.schema(), table.properties()));
    List<InternalRow> live = new ArrayList<>();
    int first = 0;
    for (WrittenFile file : files) {
      PositionSet deleted = positions((int) file.recordCount());
      try (SourceFile source = table.open(file)) {
        Concatenator.append(source, deleted, bytes -> writer.encoder());
      }
      for (int row = 0; row < file.recordCount(); row++, first++) {
        if (!deleted.contains(row)) {
          live.add(rows.get(first));
        }
      }
      for (InternalRow between : random.rows(table.schema(), random.pick(0, 0, 3))) {
        writer.write(between);
        live.add(between);
      }
      if (dice.nextInt(4) == 0) {
        writer.flush();
      }
    }

    ParquetJudge.assertHolds(writer.finish(), table.schema(), live);
  }

  private void start(int seed) {
    dice = new Random(seed * 0x9E3779B97F4A7C15L);
    random = new RandomRows(dice);
    table = new Splices(new TestFiles(folder), random.schema(), random.properties());
  }

  private WrittenFile write(List<InternalRow> rows) throws Exception {
    WrittenFile own = table.files().write(table.schema(), table.properties(), rows);
    return dice.nextInt(3) == 0 ? ForeignFiles.copy(own, table, random) : own;
  }

  private void evolveSometimes(List<InternalRow> rows) {
    Schema before = table.schema();
    Schema after = dice.nextInt(4) == 0 ? new Evolution(dice, random).evolve(before) : before;
    Map<String, String> properties =
        dice.nextInt(6) == 0 ? random.properties() : table.properties();
    table = new Splices(table.files(), after, properties);
    rows.replaceAll(row -> Evolution.project(before.columns(), row, after.columns()));
  }

  /** Applies the same random changes to the file and to {@code rows}. */
  private WrittenFile edit(WrittenFile file, List<InternalRow> rows) throws Exception {
    List<Field> columns = table.schema().columns();
    Set<Integer> assigned =
        columns.stream()
            .map(Field::id)
            .filter(id -> dice.nextBoolean())
            .collect(Collectors.toSet());
    PositionSet masked = dice.nextInt(4) == 0 ? positions(rows.size()) : new PositionSet();
    PositionSet deleted = positions(rows.size());
    PositionSet updated = positions(rows.size());
    FileEditor editor = table.edit(file, masked, assigned, random.pick(500L, Long.MAX_VALUE));
    List<InternalRow> before = List.copyOf(rows);
    rows.clear();
    for (int position = 0; position < before.size(); position++) {
      GenericInternalRow old = (GenericInternalRow) before.get(position);
      if (masked.contains(position)) {
        continue;
      }
      if (updated.contains(position)) {
        GenericInternalRow given = (GenericInternalRow) random.row(table.schema());
        Object[] merged = old.values().clone();
        for (int i = 0; i < merged.length; i++) {
          if (assigned.contains(columns.get(i).id())) {
            merged[i] = dice.nextBoolean() ? given.values()[i] : merged[i];
            given.update(i, merged[i]);
          }
        }
        editor.update(position, given);
        rows.add(new GenericInternalRow(merged));
      } else if (deleted.contains(position)) {
        editor.delete(position);
      } else {
        rows.add(old);
      }
    }
    return editor.finish().replacement();
  }

  /** None, one, a range, or scattered ones. */
  private PositionSet positions(int rows) {
    PositionSet positions = new PositionSet();
    int start = dice.nextInt(rows);
    switch (dice.nextInt(5)) {
      case 0 -> positions.add(start);
      case 1 -> positions.addRange(start, start + 1 + dice.nextInt(rows - start));
      case 2 -> IntStream.range(0, rows).filter(i -> dice.nextInt(30) == 0).forEach(positions::add);
      case 3 -> IntStream.range(0, rows).filter(i -> dice.nextBoolean()).forEach(positions::add);
      default -> {}
    }
    return positions;
  }
}
