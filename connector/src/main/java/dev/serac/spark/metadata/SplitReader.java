package dev.serac.spark.metadata;

import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a split in turn. A flat-mapped stream would buffer each part's rows. */
final class SplitReader implements PartitionReader<InternalRow> {
  record Factory(StructType wanted) implements PartitionReaderFactory {
    @Override
    public PartitionReader<InternalRow> createReader(InputPartition split) {
      return new SplitReader(((Split) split).parts(wanted).iterator());
    }
  }

  private final Iterator<Supplier<Stream<InternalRow>>> parts;
  private Stream<InternalRow> part = Stream.empty();
  private Iterator<InternalRow> rows = Collections.emptyIterator();
  private @Nullable InternalRow row;

  private SplitReader(Iterator<Supplier<Stream<InternalRow>>> parts) {
    this.parts = parts;
  }

  @Override
  public boolean next() {
    while (!rows.hasNext()) {
      if (!parts.hasNext()) {
        return false;
      }
      part.close();
      part = parts.next().get();
      rows = part.iterator();
    }
    row = rows.next();
    return true;
  }

  @Override
  public InternalRow get() {
    return Objects.requireNonNull(row);
  }

  @Override
  public void close() {
    part.close();
  }
}
