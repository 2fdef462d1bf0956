package dev.serac.parquet.column;

import java.util.ArrayList;
import java.util.List;

/**
 * Rows of one leaf column. A row is one or more entries, and an entry is a value or a null at some
 * definition level. Levels are recorded only where they differ from the usual, so adding a value to
 * a flat column touches nothing but the vector.
 */
public final class ColumnBuffer {
  private final Vector values;
  private final int maxDefinition;

  /** For each entry, how far its definition level is below the maximum. */
  private final SparseLevels gaps;

  private final SparseLevels repetitions;

  public ColumnBuffer(Vector values, int maxDefinition) {
    this(values, maxDefinition, new SparseLevels(), new SparseLevels());
  }

  public ColumnBuffer(
      Vector values, int maxDefinition, SparseLevels gaps, SparseLevels repetitions) {
    this.values = values;
    this.maxDefinition = maxDefinition;
    this.gaps = gaps;
    this.repetitions = repetitions;
  }

  /** Adding to this vector adds an entry. */
  public Vector values() {
    return values;
  }

  public SparseLevels gaps() {
    return gaps;
  }

  public SparseLevels repetitions() {
    return repetitions;
  }

  public void addNull(int definition) {
    gaps.mark(entries(), maxDefinition - definition);
  }

  /** Gives the repetition level of the entry that is added next. */
  public void repeat(int level) {
    if (level != 0) {
      repetitions.mark(entries(), level);
    }
  }

  public int entries() {
    return values.size + gaps.marked();
  }

  public int nulls() {
    return gaps.marked();
  }

  public int rows() {
    return entries() - repetitions.marked();
  }

  /** False for a page that begins with the rest of a row from the page before. */
  public boolean beginsWithRow() {
    return repetitions.get(0) == 0;
  }

  public int definition(int entry) {
    return maxDefinition - gaps.get(entry);
  }

  /** The size before encoding, with a byte for each level that is out of the ordinary. */
  public long rawBytes() {
    return (long) values.plainBytes() + gaps.marked() + repetitions.marked();
  }

  public long heapBytes() {
    return values.heapBytes() + gaps.heapBytes() + repetitions.heapBytes();
  }

  public ValueStats stats(int boundBytes) {
    return values.stats(boundBytes).withNulls(nulls());
  }

  /** The same entries over other values, such as dictionary ids. The levels are shared. */
  public ColumnBuffer withValues(Vector others) {
    return new ColumnBuffer(others, maxDefinition, gaps, repetitions);
  }

  public ColumnBuffer emptyCopy() {
    return new ColumnBuffer(values.emptyCopy(), maxDefinition);
  }

  /** An empty buffer of this kind with room for these rows and some more. */
  public ColumnBuffer emptyCopyWithRoom() {
    ColumnBuffer copy = emptyCopy();
    copy.values.reserve(values.size + values.size / 32, values.plainBytes() / 32 * 33 + 64);
    return copy;
  }

  public void clear() {
    gaps.clear();
    repetitions.clear();
    values.size = 0;
  }

  public void appendAll(ColumnBuffer source) {
    append(source, 0, source.entries(), 0, source.values.size);
  }

  /** Pieces with equal numbers of rows, give or take one. */
  public List<ColumnBuffer> split(int pieces) {
    int count = Math.min(pieces, rows());
    if (count <= 1) {
      return List.of(this);
    }
    List<ColumnBuffer> result = new ArrayList<>();
    Cursor cursor = cursor();
    for (int i = 0; i < count; i++) {
      ColumnBuffer piece = emptyCopy();
      if (i < count - 1) {
        cursor.copyTo(piece, (rows() + i) / count);
      } else {
        cursor.copyRestTo(piece);
      }
      result.add(piece);
    }
    return result;
  }

  public Cursor cursor() {
    return new Cursor();
  }

  private void append(ColumnBuffer source, int entry, int entries, int value, int valueCount) {
    int at = entries();
    gaps.copy(source.gaps, entry, at, entries);
    repetitions.copy(source.repetitions, entry, at, entries);
    values.append(source.values, value, valueCount);
  }

  /** A position between two rows, which moves forward. */
  public final class Cursor {
    private int entry;
    private int value;

    private Cursor() {}

    public void skip(int rows) {
      int end = endOf(rows);
      value += valuesUpTo(end);
      entry = end;
    }

    /** Appends the next rows to {@code target}, and moves past them. */
    public void copyTo(ColumnBuffer target, int rows) {
      copyUpTo(target, endOf(rows));
    }

    public void copyRestTo(ColumnBuffer target) {
      copyUpTo(target, entries());
    }

    /** Whether the next row here and there are the same, bit by bit. Neither cursor moves. */
    public boolean sameRow(Cursor other) {
      int end = endOf(1);
      if (end - entry != other.endOf(1) - other.entry) {
        return false;
      }
      ColumnBuffer others = other.buffer();
      for (int i = 0; i < end - entry; i++) {
        if (gaps.get(entry + i) != others.gaps.get(other.entry + i)
            || repetitions.get(entry + i) != others.repetitions.get(other.entry + i)) {
          return false;
        }
      }
      return values.same(value, others.values, other.value, valuesUpTo(end));
    }

    private ColumnBuffer buffer() {
      return ColumnBuffer.this;
    }

    private void copyUpTo(ColumnBuffer target, int end) {
      int valueCount = valuesUpTo(end);
      target.append(ColumnBuffer.this, entry, end - entry, value, valueCount);
      value += valueCount;
      entry = end;
    }

    private int valuesUpTo(int end) {
      return end - entry - gaps.markedBetween(entry, end);
    }

    private int endOf(int rows) {
      if (repetitions.marked() == 0) {
        return entry + rows;
      }
      int end = entry;
      for (int row = 0; row < rows; row++) {
        do {
          end++;
        } while (repetitions.get(end) != 0);
      }
      return end;
    }
  }
}
