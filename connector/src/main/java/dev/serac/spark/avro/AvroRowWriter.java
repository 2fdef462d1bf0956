package dev.serac.spark.avro;

import dev.serac.format.FileFormat;
import dev.serac.format.Schema;
import dev.serac.spark.encode.FieldValues;
import dev.serac.spark.encode.RowErrors;
import dev.serac.spark.encode.RowWriter;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.storage.OutputFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes Spark's rows into one Avro file. */
public final class AvroRowWriter implements RowWriter {
  private final OutputFile file;
  private final AvroSettings settings;
  private final FieldValues values;
  private final DataFileWriter<InternalRow> container;
  private long rows;

  /** Takes the file over: it is aborted if the schema cannot be written. */
  public AvroRowWriter(OutputFile file, Schema schema, AvroSettings settings) {
    this.file = file;
    this.settings = settings;
    this.values = FieldValues.of(schema);
    this.container = new DataFileWriter<>(new AvroEncoder(values));
    try {
      container.setCodec(settings.codecFactory()).create(AvroSchemas.of(schema.asStruct()), file);
    } catch (IOException | RuntimeException failure) {
      file.abort();
      throw RowErrors.unwritable(file.location(), failure);
    }
  }

  @Override
  public void write(InternalRow row) {
    try {
      container.append(row);
      rows++;
    } catch (IOException | DataFileWriter.AppendWriteException failure) {
      throw RowErrors.unwritable(file.location(), failure);
    }
  }

  @Override
  public long estimatedSizeBytes() {
    return file.position();
  }

  @Override
  public long bufferedBytes() {
    return 2L * DataFileConstants.DEFAULT_SYNC_INTERVAL;
  }

  @Override
  public WrittenFile finish() {
    try {
      container.close();
    } catch (IOException | RuntimeException failure) {
      file.abort();
      throw RowErrors.unwritable(file.location(), failure);
    }
    return new WrittenFile(
        file.location(),
        FileFormat.AVRO,
        rows,
        file.position(),
        values.metrics(rows, settings.metrics(), Map.of()),
        List.of());
  }

  @Override
  public void abort() {
    file.abort();
  }
}
