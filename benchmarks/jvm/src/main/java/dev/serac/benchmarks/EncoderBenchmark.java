package dev.serac.benchmarks;

import dev.serac.parquet.ParquetSettings;
import dev.serac.spark.encode.WrittenFile;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** From Spark's rows to the bytes of a Parquet file. */
public class EncoderBenchmark extends Timed {
  @Param({"zstd", "snappy", "uncompressed"})
  public String codec = "";

  private final List<InternalRow> rows = Orders.rows(1);

  @Benchmark
  public WrittenFile encode() {
    ParquetSettings settings = Orders.settings(Map.of("write.parquet.compression-codec", codec));
    return Orders.write(rows, new DiscardedFile(), settings);
  }
}
