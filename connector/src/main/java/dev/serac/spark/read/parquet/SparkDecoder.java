package dev.serac.spark.read.parquet;

import dev.serac.spark.compat.SparkVersion;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.spark.sql.execution.datasources.parquet.ParquetColumn;
import org.apache.spark.sql.execution.datasources.parquet.SpecificParquetRecordReaderBase;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Spark's decoder on pages that we have chosen. Left to itself it would parse a Hadoop
 * configuration and a schema, open the file, and match columns by name. This is the only class that
 * relies on how the decoder works inside.
 */
final class SparkDecoder extends VectorizedParquetRecordReader {
  /** Iceberg's dates and times are in the proleptic Gregorian calendar. */
  private static final String NO_REBASE = "CORRECTED";

  private static final Configuration SETTINGS = settings();
  private static final Field PAGE_SOURCE = pageSource();

  SparkDecoder(FileMetaData file, ParquetColumn columns, PageReadStore pages, int capacity)
      throws IOException {
    super(null, NO_REBASE, "UTC", NO_REBASE, "UTC", false, capacity);
    if (SparkVersion.SINCE_4_1) {
      configureSince41();
    }
    fileSchema = file.getSchema();

    parquetColumn = columns;
    sparkSchema = (StructType) columns.sparkType();
    totalRowCount = pages.getRowCount();
    try {
      PAGE_SOURCE.set(this, sourceOf(pages));
      initialize((InputSplit) null, (TaskAttemptContext) null);
    } catch (IllegalAccessException | InterruptedException e) {
      throw new IllegalStateException("Cannot set up Spark's Parquet decoder", e);
    }
  }

  /** Where Spark would open the file. The constructor has set the fields that it would set. */
  @Override
  public void initialize(
      InputSplit split,
      TaskAttemptContext context,
      Option<HadoopInputFile> file,
      Option<SeekableInputStream> stream,
      Option<ParquetMetadata> footer) {}

  /** The same, as Spark 4.0 calls it. */
  public void initialize(
      InputSplit split, TaskAttemptContext context, Option<ParquetMetadata> footer) {}

  private void configureSince41() {
    configuration = SETTINGS;
  }

  /** The interface is not public, so only a proxy can implement it from our class loader. */
  private static Object sourceOf(PageReadStore pages) {
    Class<?> source = PAGE_SOURCE.getType();
    return Proxy.newProxyInstance(
        source.getClassLoader(),
        new Class<?>[] {source},
        (proxy, method, arguments) -> method.getName().equals("readNextRowGroup") ? pages : null);
  }

  private static Field pageSource() {
    try {
      Field field = SpecificParquetRecordReaderBase.class.getDeclaredField("reader");
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException("This Serac jar does not fit this version of Spark", e);
    }
  }

  private static Configuration settings() {
    Configuration settings = new Configuration(false);
    // Makes the decoder return the columns as given, rather than cut them to a schema of its own.
    settings.setBoolean("spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing", true);
    return settings;
  }
}
