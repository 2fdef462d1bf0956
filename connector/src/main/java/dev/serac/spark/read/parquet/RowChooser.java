package dev.serac.spark.read.parquet;

import dev.serac.expression.Ranges;
import dev.serac.expression.ValueRange;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.parquet.select.ByteRange;
import dev.serac.parquet.select.ParquetFile;
import dev.serac.parquet.select.RowGroup;
import dev.serac.parquet.select.RowGroupBounds;
import dev.serac.parquet.select.StoredColumn;
import dev.serac.parquet.select.StoredValues;
import dev.serac.parquet.select.ValueSets;
import dev.serac.spark.read.file.Constants;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.Projections;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.spark.read.filter.RowFilter.Conjunct;
import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.column.ColumnDescriptor;

/**
 * Narrows a row group down to the rows that a filter might match, from the cheapest evidence to the
 * dearest: statistics, bloom filters and page indexes, then dictionaries, then the values of the
 * filter's own columns.
 */
final class RowChooser {
  /** Starting a run of rows costs the decoder about as much as decoding this many. */
  private static final int ROWS_PER_RUN = 8;

  /** Rows to look at before judging whether a pass over the filter's columns pays. */
  private static final int SAMPLE_ROWS = 8192;

  /** Up to this size, fetching all columns at once is quicker than a second round trip. */
  private static final long ONE_TRIP_BYTES = 8 << 20;

  /**
   * What is left of a row group after its metadata was asked.
   *
   * @param undecided the conjuncts that some of its rows might fail
   * @param firstNeeded the bytes to fetch ahead for it
   */
  record Candidate(RowGroup group, BitSet rows, RowFilter undecided, List<ByteRange> firstNeeded) {}

  private final ParquetFile file;
  private final FileRead read;
  private final StoredColumn root;
  private final Constants constants;
  private final List<ColumnDescriptor> leaves;
  private final Map<Integer, StoredValues> stored = new HashMap<>();
  private final Map<Integer, ValueRange> constantRanges = new HashMap<>();
  private boolean valuesPay = true;

  RowChooser(ParquetFile file, FileRead read, StoredColumn root, List<ColumnDescriptor> leaves) {
    this.file = file;
    this.read = read;
    this.root = root;
    this.constants = read.constants();
    this.leaves = leaves;
    for (int fieldId : read.filter().fieldIds()) {
      List<Field> path = read.columns().path(fieldId);
      Field field = path.get(path.size() - 1);
      Optional<StoredColumn> column = root.field(path);
      if (column.isPresent() && !constants.isPartitionValue(field)) {
        StoredValues.of(column.get(), field.type())
            .ifPresent(values -> stored.put(fieldId, values));
      } else if (path.size() == 1 && !field.type().isNested()) {
        // A nested default is no constant: it is null where its struct is.
        constantRanges.put(fieldId, ValueRange.of(constants.value(field)));
      }
    }
  }

  /** Clears bits of {@code rows}; empty if none is left. */
  Optional<Candidate> byMetadata(RowGroup group, BitSet rows) throws IOException {
    Ranges others = fieldId -> constantRanges.getOrDefault(fieldId, ValueRange.UNKNOWN);
    RowGroupBounds bounds = new RowGroupBounds(group, stored, others);
    List<Conjunct> conjuncts = read.filter().conjuncts();
    if (!conjuncts.stream().allMatch(conjunct -> conjunct.matcher().mightMatch(bounds))) {
      return Optional.empty();
    }
    RowFilter undecided =
        new RowFilter(conjuncts.stream().filter(c -> !c.matcher().mustMatch(bounds)).toList());
    if (!undecided.keepsEverything()) {
      group.prefetchIndexes(stored.values().stream().map(StoredValues::column).toList(), leaves);
    }
    for (Conjunct conjunct : undecided.conjuncts()) {
      bounds.keepPagesThatMightMatch(conjunct.matcher(), rows);
      if (rows.isEmpty()
          || !new ValueSets(group, stored).bloomFiltersMightMatch(conjunct.expression())) {
        return Optional.empty();
      }
    }
    return Optional.of(new Candidate(group, rows, undecided, firstNeeded(group, rows, undecided)));
  }

  /** The rows to decode. They may include some that do not match. */
  BitSet byValues(Candidate candidate) throws IOException {
    RowGroup group = candidate.group;
    for (Conjunct conjunct : candidate.undecided.conjuncts()) {
      if (!new ValueSets(group, stored).dictionaryMightMatch(conjunct.matcher())) {
        return new BitSet();
      }
    }
    Optional<Probe> probe = probe(group, candidate.undecided);
    return decodable(group, probe.isPresent() ? matching(candidate, probe.get()) : candidate.rows);
  }

  private List<ByteRange> firstNeeded(RowGroup group, BitSet rows, RowFilter undecided)
      throws IOException {
    if (!file.isRemote()) {
      return List.of();
    }
    List<ByteRange> all = group.byteRanges(leaves, decodable(group, rows));
    Optional<Probe> probe = probe(group, undecided);
    return probe.isEmpty() || ByteRange.totalLength(all) <= ONE_TRIP_BYTES
        ? all
        : group.byteRanges(probe.get().projection.leaves(), rows);
  }

  private BitSet decodable(RowGroup group, BitSet rows) {
    if (rows.isEmpty() || group.canSkipRows(leaves)) {
      return rows;
    }
    BitSet all = new BitSet();
    all.set(0, group.rowCount());
    return all;
  }

  /** The filter's own columns. */
  private record Probe(Schema schema, ParquetProjection projection) {}

  /** Empty unless the other columns, which it could save, are worth reading these twice. */
  private Optional<Probe> probe(RowGroup group, RowFilter undecided) {
    if (!valuesPay || undecided.keepsEverything()) {
      return Optional.empty();
    }
    Schema schema = Projections.select(read.columns(), undecided.fieldIds());
    ParquetProjection projection = new ParquetProjection(root, schema, constants);
    long own = group.uncompressedBytes(projection.leaves());
    return group.uncompressedBytes(leaves) - own > own && group.canSkipRows(projection.leaves())
        ? Optional.of(new Probe(schema, projection))
        : Optional.empty();
  }

  /** Evaluates the filter, and gives up as soon as too many rows match for skipping to pay. */
  private BitSet matching(Candidate candidate, Probe probe) throws IOException {
    RowGroup group = candidate.group;
    BitSet matching = new BitSet();
    long seen = 0;
    long cost = 0;
    try (RowGroupBatches batches =
        new RowGroupBatches(file, group, probe.projection, candidate.rows, read.batchSize())) {
      FieldVectors vectors = new FieldVectors(probe.schema, batches.columns());
      long[] positions = batches.positions();
      RowSelection selection = new RowSelection(positions.length);
      for (int count = batches.next(); count > 0; count = batches.next()) {
        selection.selectAll(count);
        candidate.undecided.keepMatching(vectors, selection);
        for (int i = 0; i < selection.size(); i++) {
          int row = (int) (positions[selection.rows()[i]] - group.firstPosition());
          cost += row > 0 && matching.get(row - 1) ? 1 : ROWS_PER_RUN;
          matching.set(row);
        }
        seen += count;
        if (seen >= SAMPLE_ROWS && cost > seen * 3 / 4) {
          valuesPay = false;
          return candidate.rows;
        }
      }
    }
    return matching;
  }
}
