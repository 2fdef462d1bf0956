package dev.serac.spark.rewrite;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.NameMapping;
import dev.serac.format.Schema;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.FooterMetrics;
import dev.serac.spark.encode.ParquetJudge;
import dev.serac.spark.encode.RandomRows;
import dev.serac.spark.encode.TestFiles;
import dev.serac.spark.encode.WrittenFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;

/** The same rows as parquet-mr writes them, in its other encodings and without page indexes too. */
final class ForeignFiles {
  private ForeignFiles() {}

  static WrittenFile copy(WrittenFile own, Splices table, RandomRows random) throws IOException {
    Path path = table.files().folder().resolve(UUID.randomUUID() + ".parquet");
    String codec = table.properties().get("write.parquet.compression-codec");
    try (ParquetFileReader reader = ParquetJudge.open(own.location());
        ParquetWriter<Group> writer =
            ExampleParquetWriter.builder(new LocalOutputFile(path))
                .withConf(new Configuration(false))
                .withType(reader.getFileMetaData().getSchema())
                .withCompressionCodec(CompressionCodecName.fromConf(codec))
                .withWriterVersion(random.pick(WriterVersion.values()))
                .withByteStreamSplitEncoding(random.pick(true, false))
                .withBloomFilterEnabled("c1", true)
                .withMaxBloomFilterBytes(1024)
                .withDictionaryPageSize(random.pick(300, 100_000))
                .withPageRowCountLimit(random.pick(10, 50, 1000))
                .withMinRowCountForPageSizeCheck(1)
                .withColumnIndexTruncateLength(64)
                .withRowGroupRowCountLimit(random.pick(150, 10_000))
                .build()) {
      for (Group record : ParquetJudge.records(reader)) {
        writer.write(record);
      }
    }
    if (random.pick(true, false)) {
      forgetIndexes(path);
    }
    return describe(path, table.schema());
  }

  static WrittenFile describe(Path path, Schema schema) throws IOException {
    DataFile bare =
        DataFile.builder(DataFile.Content.DATA, path.toString(), FileFormat.PARQUET)
            .fileSizeBytes(Files.size(path))
            .build();
    DataFile file =
        FooterMetrics.describe(
            TestFiles.STORAGE, bare, schema, MetricsModes.FULL, NameMapping.EMPTY);
    return new WrittenFile(
        file.location(),
        file.format(),
        file.recordCount(),
        file.fileSizeBytes(),
        file.metrics(),
        file.splitOffsets());
  }

  private static void forgetIndexes(Path path) throws IOException {
    byte[] bytes = Files.readAllBytes(path);
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    footer.row_groups.stream()
        .flatMap(group -> group.columns.stream())
        .forEach(
            chunk -> {
              chunk.unsetColumn_index_offset();
              chunk.unsetOffset_index_offset();
            });
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(bytes, 0, start);
    Util.writeFileMetaData(footer, file);
    BytesUtils.writeIntLittleEndian(file, file.size() - start);
    file.write(bytes, bytes.length - 4, 4);
    Files.write(path, file.toByteArray());
  }
}
