package dev.serac.spark.encode;

import dev.serac.format.Schema;
import dev.serac.parquet.ParquetSettings;
import dev.serac.parquet.ShreddedVariants;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.storage.OutputFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** Holds a Parquet file's first rows back, until they have shown how to shred its variants. */
final class ShreddingRowWriter implements RowWriter {
  private static final long MAX_SAMPLE_BYTES = 64 << 20;

  private final OutputFile file;
  private final ParquetSettings settings;
  private final UnsafeProjection copier;
  private final List<InternalRow> sample = new ArrayList<>();
  private long sampleBytes;
  private Schema schema;
  private @Nullable RowWriter writer;

  ShreddingRowWriter(OutputFile file, Schema schema, ParquetSettings settings) {
    this.file = file;
    this.schema = schema;
    this.settings = settings;
    // Nullable, or a null in a required column would become a zero before anyone could refuse it.
    this.copier = UnsafeProjection.create(SparkTypes.toSpark(schema).asNullable());
  }

  @Override
  public void write(InternalRow row) {
    if (writer != null) {
      writer.write(row);
      return;
    }
    UnsafeRow copy = copier.apply(row).copy();
    sample.add(copy);
    sampleBytes += copy.getSizeInBytes();
    if (sample.size() >= settings.variantSampleRows() || sampleBytes >= MAX_SAMPLE_BYTES) {
      start();
    }
  }

  @Override
  public long estimatedSizeBytes() {
    return writer == null ? sampleBytes : writer.estimatedSizeBytes();
  }

  @Override
  public long bufferedBytes() {
    return writer == null ? sampleBytes : writer.bufferedBytes();
  }

  @Override
  public void flush() {
    (writer == null ? start() : writer).flush();
  }

  @Override
  public WrittenFile finish() {
    WrittenFile done = (writer == null ? start() : writer).finish();
    return new WrittenFile(
        done.location(),
        done.format(),
        done.recordCount(),
        done.fileSizeBytes(),
        ShreddedVariants.fold(done.metrics(), schema, settings),
        done.splitOffsets());
  }

  @Override
  public void abort() {
    file.abort();
  }

  private RowWriter start() {
    schema = ShreddedSchema.infer(schema, sample);
    RowWriter started = new ParquetRowWriter(file, schema, settings);
    writer = started;
    sample.forEach(started::write);
    sample.clear();
    return started;
  }
}
