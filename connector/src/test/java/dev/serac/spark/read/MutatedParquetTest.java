package dev.serac.spark.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Fuzz;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No checksum covers a page's header or a footer, so their numbers cannot be taken on trust. */
@Tag(Fuzz.SMALL_HEAP)
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MutatedParquetTest {
  private static final int MAGIC_BYTES = 4;
  private static final int ROWS = 40;
  private static final Schema SCHEMA =
      Schema.of(Field.required(1, "id", Type.LONG), Field.optional(2, "name", Type.STRING));

  @ParameterizedTest
  @EnumSource
  void aMutatedFileIsReadOrRefusedByName(WriterVersion version) {
    Fuzz.bytes(".parquet", file(version), MutatedParquetTest::read);
  }

  @Test
  void aPageThatClaimsAHugeSizeIsRefusedBeforeItIsAllocated() throws IOException {
    assertEquals(
        ErrorCode.FILE_DAMAGED,
        refusalOf(withFirstHeader(h -> h.uncompressed_page_size = 1 << 29)));
    assertEquals(
        ErrorCode.FILE_DAMAGED,
        refusalOf(withFirstHeader(h -> h.dictionary_page_header.num_values = 1 << 26)));
  }

  /** The first page, a dictionary, gets a longer header, and the next page is lost to it. */
  private static byte[] withFirstHeader(Consumer<PageHeader> change) throws IOException {
    byte[] file = file(WriterVersion.PARQUET_1_0);
    ByteArrayInputStream in = new ByteArrayInputStream(file, MAGIC_BYTES, file.length);
    PageHeader header = Util.readPageHeader(in);
    change.accept(header);
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    Util.writePageHeader(header, page);
    page.write(in.readNBytes(header.compressed_page_size));
    System.arraycopy(page.toByteArray(), 0, file, MAGIC_BYTES, page.size());
    return file;
  }

  private static byte[] file(WriterVersion version) {
    List<Consumer<Group>> rows =
        IntStream.range(0, ROWS)
            .<Consumer<Group>>mapToObj(i -> row -> row.append("id", i % 3L).append("name", "n" + i))
            .toList();
    return ParquetMrFiles.write(
        "required int64 id = 1; optional binary name (STRING) = 2;",
        writer ->
            writer
                .withWriterVersion(version)
                .withPageRowCountLimit(ROWS / 4)
                .withMinRowCountForPageSizeCheck(1),
        rows);
  }

  private static ErrorCode refusalOf(byte[] bytes) {
    return assertThrows(SeracException.class, () -> read(bytes)).code();
  }

  private static void read(byte[] bytes) {
    ReadFixture fixture = new ReadFixture();
    fixture.batchSize = ROWS;
    fixture.text(SCHEMA, fixture.put(DataFile.Content.DATA, bytes, ROWS).build());
  }
}
