package dev.serac.parquet.splice;

import static com.google.common.base.Preconditions.checkArgument;

import dev.serac.format.ReservedFields;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.ParquetErrors;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.encode.EncodedFile;
import dev.serac.parquet.encode.FileAssembler;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.select.RowGroup;
import dev.serac.storage.OutputFile;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Writes a copy of a file with some rows deleted and some updated, which arrive in ascending
 * position. It holds the changes of one row group, and one chunk of it, at a time.
 */
public final class FileSplicer {
  private static final int UPDATES_BETWEEN_CHECKS = 16;

  private final SourceFile source;
  private final PositionSet alreadyDeleted;
  private final Supplier<OutputFile> target;
  private final LongSupplier maxHeldBytes;
  private final List<ColumnBuffer> replacements;
  private final List<HeldRows> held;
  private final FileLayout.Span sequenceNumber;
  private final Iterator<RowGroup> groups;
  private @Nullable FileAssembler assembler;
  private @Nullable RowGroup group;

  /** Rows of the current group. Those that have been written count as deleted. */
  private BitSet deleted = new BitSet();

  private int[] updated = new int[UPDATES_BETWEEN_CHECKS];
  private int updates;
  private long lastPosition = -1;

  /**
   * @param target asked once, and not at all if no row is left
   * @param maxHeldBytes of new values. A row group with more becomes several.
   */
  public FileSplicer(
      SourceFile source,
      PositionSet alreadyDeleted,
      Supplier<OutputFile> target,
      LongSupplier maxHeldBytes) {
    this.source = source;
    this.alreadyDeleted = alreadyDeleted;
    this.target = target;
    this.maxHeldBytes = maxHeldBytes;
    FileLayout layout = source.layout();
    this.replacements = layout.columns().stream().map(column -> column.leaf().newBuffer()).toList();
    this.held = replacements.stream().map(HeldRows::new).toList();
    this.sequenceNumber = layout.span(ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER.id());
    this.groups = source.rowGroups().iterator();
    nextGroup();
  }

  /** One for each leaf. See {@link #update}. */
  public List<ColumnBuffer> replacements() {
    return replacements;
  }

  public void delete(long position) {
    int row = moveTo(position);
    deleted.set(row);
  }

  /**
   * Announces an update. The caller then adds one row to the {@link #replacements} of the assigned
   * columns, which are the same for every update and never the lineage columns.
   */
  public void update(long position) {
    int row = moveTo(position);
    checkArgument(!deleted.get(row), "Row %s of %s is deleted", position, source.location());
    if (group != null && updates > 0 && updates % UPDATES_BETWEEN_CHECKS == 0 && isFull()) {
      BitSet outside = (BitSet) deleted.clone();
      outside.set(row, group.rowCount());
      write(group, outside);
      deleted.set(0, row);
    }
    if (updates == updated.length) {
      updated = Arrays.copyOf(updated, 2 * updates);
    }
    updated[updates++] = row;
    if (sequenceNumber.end() > sequenceNumber.first()) {
      // A null inherits the sequence number of the commit.
      replacements.get(sequenceNumber.first()).addNull(0);
    }
  }

  /** Closes the new file. Empty if no row is left. */
  public Optional<EncodedFile> finish() {
    while (group != null) {
      write(group, deleted);
      nextGroup();
    }
    return assembler == null ? Optional.empty() : Optional.of(assembler.finish());
  }

  /** Writes the row groups before a position, and returns its row in the current one. */
  private int moveTo(long position) {
    checkArgument(position > lastPosition, "Position %s follows %s", position, lastPosition);
    lastPosition = position;
    for (; group != null; nextGroup()) {
      if (position < group.firstPosition() + group.rowCount()) {
        return (int) (position - group.firstPosition());
      }
      write(group, deleted);
    }
    throw new IllegalArgumentException(source.location() + " has no row " + position);
  }

  private void nextGroup() {
    group = groups.hasNext() ? groups.next() : null;
    if (group != null) {
      deleted = source.enter(group, alreadyDeleted);
    }
  }

  private boolean isFull() {
    long bytes = 0;
    for (HeldRows rows : held) {
      bytes += rows.settle();
    }
    return bytes > maxHeldBytes.getAsLong();
  }

  private void write(RowGroup current, BitSet leftOut) {
    int rows = current.rowCount() - leftOut.cardinality();
    if (rows > 0) {
      if (assembler == null) {
        assembler = new FileAssembler(target.get(), source.layout());
      }
      int[] updatedRows = Arrays.copyOf(updated, updates);
      try {
        assembler.addRowGroup(rows, leaf -> splice(current, leaf, leftOut, updatedRows));
      } catch (ParquetDecodingException e) {
        throw ParquetErrors.damaged(source.location(), e);
      }
    }
    held.forEach(HeldRows::clear);
    updates = 0;
  }

  private Chunk splice(RowGroup current, int leaf, BitSet leftOut, int[] updatedRows) {
    HeldRows values = held.get(leaf);
    return ChunkSplicer.splice(
        source.layout().columns().get(leaf),
        source.chunk(current, leaf),
        leftOut,
        values.isEmpty() ? new int[0] : updatedRows,
        values);
  }
}
