package dev.serac.spark.encode;

import dev.serac.format.FileFormat;
import dev.serac.format.Schema;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.encode.EncodedFile;
import dev.serac.parquet.encode.FileEncoder;
import dev.serac.storage.OutputFile;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Writes Spark's rows into one Parquet file. */
public final class ParquetRowWriter implements RowWriter {
  private final OutputFile file;
  private final FileEncoder encoder;
  private final RowShredder shredder;

  /** Takes the file over: it is aborted if the schema cannot be written. */
  public ParquetRowWriter(OutputFile file, Schema schema, ParquetSettings settings) {
    this.file = file;
    try {
      FileLayout layout = settings.layout(schema);
      this.encoder = new FileEncoder(file, layout);
      this.shredder = new RowShredder(layout, encoder.buffers(), column -> true);
    } catch (RuntimeException e) {
      file.abort();
      throw e;
    }
  }

  /** A writer that shreds variants if the settings ask for it, as the constructor's never does. */
  public static RowWriter open(OutputFile file, Schema schema, ParquetSettings settings) {
    return settings.shredsVariantsOf(schema)
        ? new ShreddingRowWriter(file, schema, settings)
        : new ParquetRowWriter(file, schema, settings);
  }

  public static WrittenFile describe(EncodedFile file) {
    return new WrittenFile(
        file.location(),
        FileFormat.PARQUET,
        file.rows(),
        file.length(),
        file.metrics(),
        file.rowGroupOffsets());
  }

  /** Takes whole row groups, between any two rows. */
  public FileEncoder encoder() {
    return encoder;
  }

  @Override
  public void write(InternalRow row) {
    shredder.add(row);
    encoder.endRows(1);
  }

  /** Writes a batch's rows from {@code from} up to {@code to}. */
  public void write(ColumnarBatch batch, int from, int to) {
    for (int start = from; start < to; ) {
      int rows = Math.min(to - start, encoder.rowsWanted());
      shredder.add(batch, start, start + rows);
      encoder.endRows(rows);
      start += rows;
    }
  }

  @Override
  public long estimatedSizeBytes() {
    return encoder.estimatedLength();
  }

  @Override
  public long bufferedBytes() {
    return encoder.heapBytes();
  }

  @Override
  public void flush() {
    encoder.flush();
  }

  @Override
  public WrittenFile finish() {
    return describe(encoder.finish());
  }

  @Override
  public void abort() {
    file.abort();
  }
}
