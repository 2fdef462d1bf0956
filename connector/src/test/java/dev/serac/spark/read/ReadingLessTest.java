package dev.serac.spark.read;

import static dev.serac.spark.read.ReadFixture.equal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.read.file.ReadCounters.Counter;
import dev.serac.spark.read.split.FileSlice;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.Test;

/** Counts the pages and requests of queries on 4 row groups, with 10 pages in each chunk. */
class ReadingLessTest {
  private static final int ROWS = 40_000;
  private static final Field ID = Field.required(1, "id", Type.LONG);
  private static final Field SHUFFLED = Field.required(2, "shuffled", Type.LONG);
  private static final Field HASHED = Field.required(3, "hashed", Type.LONG);
  private static final Field COLOUR = Field.required(4, "colour", Type.STRING);
  private static final Schema SCHEMA =
      Schema.of(ID, SHUFFLED, HASHED, COLOUR, Field.required(5, "payload", Type.STRING));
  private static final byte[] FILE = write();

  private final ReadFixture fixture = new ReadFixture();
  private final DataFile file = fixture.put(DataFile.Content.DATA, FILE, ROWS).build();

  @Test
  void aLookupOfASortedKeyReadsOnePageOfEachColumn() {
    fixture.filter = equal(ID, 25_500L);

    assertEquals(1, read().size());
    assertEquals(3, fixture.count(Counter.ROW_GROUPS_SKIPPED));
    // The key's page is read a second time, and one column has a dictionary.
    assertEquals(5 + 1 + 1, fixture.count(Counter.PAGES_READ));
  }

  @Test
  void aLookupOfAnUnsortedKeyReadsTheOtherColumnsOnlyWhereItMatches() {
    fixture.filter = equal(SHUFFLED, shuffle(25_500));

    assertEquals(25_500L, read().get(0).get(0));
    assertEquals(1, fixture.count(Counter.ROW_GROUPS_READ));
    assertEquals(40 + 5 + 1, fixture.count(Counter.PAGES_READ));
  }

  @Test
  void aBloomFilterSavesEveryPage() {
    fixture.filter = equal(HASHED, 2 * shuffle(25_500) + 1);

    assertEquals(List.of(), read());
    assertEquals(0, fixture.count(Counter.PAGES_READ));
  }

  @Test
  void aDictionarySavesEveryDataPage() {
    fixture.filter = equal(COLOUR, "green");

    assertEquals(List.of(), read());
    assertEquals(4, fixture.count(Counter.PAGES_READ));
  }

  @Test
  void aFilterThatMostRowsPassIsTriedOnceAndThenLeftToSpark() {
    fixture.filter = equal(SHUFFLED, shuffle(25_500)).negate();

    assertEquals(ROWS, read().size());
    assertEquals(5 * 40 + 4 + 10, fixture.count(Counter.PAGES_READ));
  }

  @Test
  void aWarmLookupInARemoteFileIsOneRequest() {
    fixture.store.remote = true;
    fixture.filter = equal(ID, 25_500L);
    read();
    assertEquals(2, fixture.store.requests.getAndSet(0), "the file's tail, and the pages");

    fixture.filter = equal(ID, 21_000L);

    assertEquals(1, read().size());
    assertEquals(1, fixture.store.requests.get());
    assertTrue(fixture.count(Counter.BYTES_READ) < FILE.length / 4);
  }

  @Test
  void theRowGroupsOfARemoteFileShareRequests() {
    fixture.store.remote = true;

    assertEquals(ROWS, read().size());
    assertEquals(2, fixture.store.requests.get());
    assertTrue(fixture.count(Counter.BYTES_READ) <= FILE.length);
  }

  private List<List<Object>> read() {
    return fixture.read(SCHEMA, List.of(FileSlice.whole(ReadFixture.task(file))));
  }

  private static long shuffle(long id) {
    return id * 7919 % ROWS;
  }

  private static byte[] write() {
    Random random = new Random(1);
    List<Consumer<Group>> rows =
        LongStream.range(0, ROWS)
            .<Consumer<Group>>mapToObj(
                id ->
                    row ->
                        row.append("id", id)
                            .append("shuffled", shuffle(id))
                            .append("hashed", 2 * shuffle(id))
                            .append("colour", id % 2 == 0 ? "blue" : "red")
                            .append("payload", Long.toHexString(random.nextLong()).repeat(4)))
            .toList();
    return ParquetMrFiles.write(
        "required int64 id = 1; required int64 shuffled = 2; required int64 hashed = 3;"
            + " required binary colour (STRING) = 4; required binary payload (STRING) = 5;",
        writer ->
            writer
                .withRowGroupRowCountLimit(10_000)
                .withPageRowCountLimit(1000)
                .withDictionaryEncoding(false)
                .withDictionaryEncoding("colour", true)
                .withBloomFilterNDV("hashed", 10_000),
        rows);
  }
}
