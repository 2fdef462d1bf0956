package dev.serac.format.puffin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterators;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.Fuzz;
import dev.serac.format.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.zip.CRC32;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

class PuffinTest {
  private static final PositionSet POSITIONS = PositionSet.of(0, 7, 1L << 31, (2L << 32) + 5);

  @Test
  void positionSetAgreesWithASortedSet() {
    Random random = new Random(1);
    PositionSet set = new PositionSet();
    TreeSet<Long> model = new TreeSet<>();
    for (int i = 0; i < 2000; i++) {
      long position = Math.max(0, ((long) random.nextInt(5) << 31) + random.nextInt(600) - 300);
      assertEquals(model.contains(position), set.contains(position));
      assertEquals(
          model.ceiling(position) == null ? -1 : model.ceiling(position), set.next(position));
      assertEquals(
          model.subSet(position, position + 400).size(),
          set.countInRange(position, position + 400));
      if (i % 20 == 0) {
        set.addRange(position, position + 9);
        for (int offset = 0; offset < 9; offset++) {
          model.add(position + offset);
        }
      } else {
        assertEquals(model.add(position), set.add(position));
      }
    }
    assertArrayEquals(model.stream().mapToLong(Long::longValue).toArray(), set.toArray());
  }

  @Test
  void vectorIsInRoaringsPortableLayout() throws IOException {
    byte[] blob = DeletionVectors.blob("data", POSITIONS).data();
    Roaring64NavigableMap judge = new Roaring64NavigableMap();

    judge.deserializePortable(
        new DataInputStream(new ByteArrayInputStream(blob, 8, blob.length - 12)));

    assertArrayEquals(POSITIONS.toArray(), judge.toArray());
    assertEquals(POSITIONS, DeletionVectors.read(blob, vector(4)));
  }

  @Test
  void anyChangedByteOfAVectorIsNoticed() {
    byte[] blob = DeletionVectors.blob("data", POSITIONS).data();
    for (int i = 0; i < blob.length; i++) {
      byte[] changed = blob.clone();
      changed[i] ^= 0x10;
      assertDamaged(() -> DeletionVectors.read(changed, vector(4)));
    }
  }

  @Test
  void vectorMustHaveTheCardinalityOfItsManifestEntry() {
    assertDamaged(
        () -> DeletionVectors.read(DeletionVectors.blob("data", POSITIONS).data(), vector(5)));
  }

  @Test
  void hugeVectorIsRefusedBeforeItIsFetched() {
    DataFile huge = vector(1).toBuilder().contentRange(4L, 1L << 30).build();

    SeracException error =
        assertThrows(SeracException.class, () -> DeletionVectors.checkedLength(huge));

    assertEquals(ErrorCode.LIMIT_EXCEEDED, error.code());
  }

  @Test
  void blobsReadBackPlainOrCompressed() throws IOException {
    PuffinReader reader = open(twoBlobs());

    assertEquals(List.of(3, 4), reader.blobs().get(1).fields());
    assertEquals(Map.of("ndv", "2"), reader.blobs().get(0).properties());
    for (BlobMetadata blob : reader.blobs()) {
      assertEquals("sketch", new String(reader.read(blob), UTF_8));
    }
  }

  @Test
  void compressedFooterIsRead() throws IOException {
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    try (LZ4FrameOutputStream lz4 = new LZ4FrameOutputStream(payload)) {
      lz4.write("{\"blobs\":[],\"properties\":{\"created-by\":\"other\"}}".getBytes(UTF_8));
    }
    ByteBuffer file = ByteBuffer.allocate(payload.size() + 20).order(ByteOrder.LITTLE_ENDIAN);
    file.put("PFA1PFA1".getBytes(UTF_8)).put(payload.toByteArray());
    file.putInt(payload.size()).putInt(1).put("PFA1".getBytes(UTF_8));

    assertEquals(Map.of("created-by", "other"), open(file.array()).properties());
  }

  @Test
  void cutFileIsNamed() throws IOException {
    byte[] file = twoBlobs();
    for (int length = 0; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      assertDamaged(() -> open(cut));
    }
  }

  @Test
  @Tag(Fuzz.SMALL_HEAP)
  void mutatedFileIsReadOrRefused() throws IOException {
    Fuzz.bytes("x.puffin", twoBlobs(), PuffinTest::readBlobs);
  }

  @Test
  @Tag(Fuzz.SMALL_HEAP)
  void mutatedVectorWithARightChecksumIsReadOrRefused() {
    PositionSet positions = PositionSet.of(1, 5, 9, 70_000, 70_002, 1L << 32);
    positions.addRange(200_000, 200_100);
    positions.addRange(200_200, 200_300);

    Fuzz.bytes(
        "x.puffin",
        DeletionVectors.blob("data", positions).data(),
        blob -> {
          CRC32 crc = new CRC32();
          crc.update(blob, 4, blob.length - 8);
          ByteBuffer.wrap(blob).putInt(blob.length - 4, (int) crc.getValue());
          PositionSet read = DeletionVectors.read(blob, vector(positions.cardinality()));
          assertEquals(positions.cardinality(), Iterators.size(read.iterator()));
        });
  }

  @Test
  @Tag(Fuzz.SMALL_HEAP)
  void blobThatExpandsPastTheLimitIsRefused() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PuffinWriter writer = new PuffinWriter(out);
    byte[] zeros = new byte[SizeLimit.PUFFIN_BLOB.bytes() + 1];
    writer.addCompressed(new Blob("test", List.of(), 9, 1, Map.of(), zeros));
    writer.finish();

    SeracException error = assertThrows(SeracException.class, () -> readBlobs(out.toByteArray()));

    assertEquals(ErrorCode.LIMIT_EXCEEDED, error.code());
  }

  private static void readBlobs(byte[] file) {
    PuffinReader reader = open(file);
    reader.blobs().forEach(reader::read);
  }

  private static byte[] twoBlobs() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PuffinWriter writer = new PuffinWriter(out);
    Blob blob = new Blob("test", List.of(3, 4), 9, 1, Map.of("ndv", "2"), "sketch".getBytes(UTF_8));
    writer.add(blob);
    writer.addCompressed(blob);
    assertEquals(writer.finish().fileSize(), out.size());
    return out.toByteArray();
  }

  private static PuffinReader open(byte[] file) {
    return new PuffinReader(
        "x.puffin",
        file.length,
        (offset, length) -> Arrays.copyOfRange(file, (int) offset, (int) offset + length));
  }

  private static DataFile vector(long cardinality) {
    return DataFile.builder(DataFile.Content.POSITION_DELETES, "x.puffin", FileFormat.PUFFIN)
        .recordCount(cardinality)
        .build();
  }

  private static void assertDamaged(Runnable read) {
    SeracException error = assertThrows(SeracException.class, read::run);
    assertEquals(ErrorCode.FILE_DAMAGED, error.code());
    assertTrue(error.getMessage().contains("x.puffin"));
  }
}
