package dev.serac.parquet.splice;

import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.SparseLevels;
import dev.serac.parquet.column.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the rows of one leaf of the new file are found in the old one. */
sealed interface LeafSource {

  /** The leaf of the old file to read, if there is one. */
  @Nullable Leaf stored();

  /** Whether the old pages mean the same in the new file. */
  boolean keepsPages();

  /** Rows of {@link #stored} as rows of the wanted leaf. Without one, any flat rows will do. */
  ColumnBuffer convert(ColumnBuffer rows, Leaf wanted);

  /**
   * The old file has the field.
   *
   * @param definitions the new level for each old one; they differ below a field that has become
   *     optional
   */
  record Present(Leaf stored, Widening widening, List<Integer> definitions) implements LeafSource {
    @Override
    public boolean keepsPages() {
      return widening == Widening.NONE
          && IntStream.range(0, definitions.size()).allMatch(i -> definitions.get(i) == i);
    }

    @Override
    public ColumnBuffer convert(ColumnBuffer rows, Leaf wanted) {
      byte[] gaps = new byte[rows.entries()];
      for (int i = 0; i < gaps.length; i++) {
        gaps[i] = (byte) (wanted.maxDefinition() - definitions.get(rows.definition(i)));
      }
      return new ColumnBuffer(
          widening.apply(rows.values(), wanted),
          wanted.maxDefinition(),
          new SparseLevels(gaps),
          rows.repetitions());
    }
  }

  /**
   * The field was added later, and is null or has its default wherever its parent is present.
   *
   * @param stored another leaf of the parent, whose levels tell where that is; null at the top
   * @param definitions the new level for each old one, down to the parent's
   * @param repetition the parent's repetition level
   * @param constant the default, as the only value of a vector
   */
  record Absent(
      @Nullable Leaf stored, List<Integer> definitions, int repetition, @Nullable Vector constant)
      implements LeafSource {
    @Override
    public boolean keepsPages() {
      return false;
    }

    @Override
    public ColumnBuffer convert(ColumnBuffer rows, Leaf wanted) {
      ColumnBuffer converted = wanted.newBuffer();
      int parentLevel = definitions.size() - 1;
      for (int i = 0; i < rows.entries(); i++) {
        int repeats = rows.repetitions().get(i);
        if (repeats <= repetition) {
          int level = Math.min(rows.definition(i), parentLevel);
          converted.repeat(repeats);
          if (constant != null && level == parentLevel) {
            converted.values().append(constant, 0, 1);
          } else {
            converted.addNull(definitions.get(level));
          }
        }
      }
      return converted;
    }
  }
}
