package dev.serac.spark.orc;

import dev.serac.format.FileFormat;
import dev.serac.format.Schema;
import dev.serac.spark.encode.FieldValues;
import dev.serac.spark.encode.RowErrors;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.storage.OutputFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes Spark's rows into one ORC file. */
public final class OrcRowWriter implements RowWriter {
  private static final int BATCH_ROWS = 256;
  private static final long BATCH_BYTES = 8 << 20;

  private final OutputFile file;
  private final OrcSettings settings;
  private final FieldValues values;
  private final Writer writer;
  private final VectorizedRowBatch batch;
  private long rows;
  private long rawBytesBeforeBatch;
  private long rawBytesBeforeStripe;
  private long writerBytes;

  /** Takes the file over: it is aborted if the schema cannot be written. */
  public OrcRowWriter(OutputFile file, Schema schema, OrcSettings settings) {
    this.file = file;
    this.settings = settings;
    this.values = FieldValues.of(schema);
    try {
      TypeDescription stored = OrcSchemas.of(schema.columns());
      this.batch = stored.createRowBatch(BATCH_ROWS);
      this.writer =
          OrcFile.createWriter(
              OneFileSystem.newPath(),
              settings
                  .writerOptions(OrcSchemas.columnsById(stored))
                  .setSchema(stored)
                  .fileSystem(OneFileSystem.writing(file)));
    } catch (IOException | RuntimeException failure) {
      file.abort();
      throw RowErrors.unwritable(file.location(), failure);
    }
  }

  @Override
  public void write(InternalRow row) {
    OrcEncoder.putStruct(values, row, batch.cols, batch.size);
    batch.size++;
    rows++;
    if (batch.size == BATCH_ROWS || values.rawBytes() - rawBytesBeforeBatch > BATCH_BYTES) {
      try {
        flushBatch();
      } catch (IOException failure) {
        throw RowErrors.unwritable(file.location(), failure);
      }
    }
  }

  /** ORC tells only the size of its buffers, which start large. Each bounds the open stripe. */
  @Override
  public long estimatedSizeBytes() {
    return file.position() + Math.min(writerBytes, rawBytesBeforeBatch - rawBytesBeforeStripe);
  }

  @Override
  public long bufferedBytes() {
    return writerBytes;
  }

  @Override
  public WrittenFile finish() {
    try {
      flushBatch();
      writer.close();
      file.close();
      return new WrittenFile(
          file.location(),
          FileFormat.ORC,
          rows,
          file.position(),
          values.metrics(rows, settings.metrics(), sizesById()),
          writer.getStripes().stream().map(StripeInformation::getOffset).toList());
    } catch (IOException | RuntimeException failure) {
      abort();
      throw RowErrors.unwritable(file.location(), failure);
    }
  }

  @Override
  public void abort() {
    file.abort();
    try {
      writer.close();
    } catch (IOException | RuntimeException expected) {
      // The file is gone, but only closing takes the writer off ORC's memory manager.
    }
  }

  private void flushBatch() throws IOException {
    long before = file.position();
    writer.addRowBatch(batch);
    batch.reset();
    writerBytes = writer.estimateMemory();
    rawBytesBeforeBatch = values.rawBytes();
    if (file.position() > before) {
      rawBytesBeforeStripe = rawBytesBeforeBatch;
    }
  }

  private Map<Integer, Long> sizesById() throws IOException {
    ColumnStatistics[] statistics = writer.getStatistics();
    Map<Integer, Long> sizes = new HashMap<>();
    OrcSchemas.columnsById(writer.getSchema())
        .forEach(
            (id, column) -> {
              if (column.getCategory().isPrimitive()) {
                sizes.put(id, statistics[column.getId()].getBytesOnDisk());
              }
            });
    return sizes;
  }
}
