package dev.serac.format.manifest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.Deflater;
import org.apache.avro.file.DataFileConstants;

/** Builds an Avro container in memory. A small one is not worth compressing, and is left plain. */
final class AvroFileWriter {
  private static final int PLAIN_BYTES = 16 << 10;

  private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
  private final AvroOutput blocks = new AvroOutput();
  private final AvroOutput pending = new AvroOutput();
  private int pendingRecords;

  AvroFileWriter() {
    ThreadLocalRandom.current().nextBytes(sync);
  }

  /** Where to encode records. Call {@link #endRecord} after each. */
  AvroOutput out() {
    return pending;
  }

  void endRecord() {
    pendingRecords++;
    if (pending.size() >= DataFileConstants.DEFAULT_SYNC_INTERVAL) {
      endBlock(deflate(pending.toByteArray()));
    }
  }

  long sizeInBytes() {
    return (long) blocks.size() + pending.size();
  }

  byte[] finish(String schema, Map<String, String> metadata) {
    boolean plain = blocks.size() == 0 && pending.size() < PLAIN_BYTES;
    if (pendingRecords > 0) {
      endBlock(plain ? pending.toByteArray() : deflate(pending.toByteArray()));
    }
    List<Map.Entry<String, String>> header = new ArrayList<>(metadata.entrySet());
    header.add(Map.entry(DataFileConstants.SCHEMA, schema));
    header.add(
        Map.entry(
            DataFileConstants.CODEC,
            plain ? DataFileConstants.NULL_CODEC : DataFileConstants.DEFLATE_CODEC));
    header.sort(Map.Entry.comparingByKey());
    AvroOutput file = new AvroOutput();
    file.writeFixed(DataFileConstants.MAGIC);
    file.writeItems(
        header,
        entry -> {
          file.writeString(entry.getKey());
          file.writeString(entry.getValue());
        });
    file.writeFixed(sync);
    file.writeFixed(blocks.toByteArray());
    return file.toByteArray();
  }

  private void endBlock(byte[] stored) {
    blocks.writeLong(pendingRecords);
    blocks.writeBytes(stored);
    blocks.writeFixed(sync);
    pending.clear();
    pendingRecords = 0;
  }

  private static byte[] deflate(byte[] block) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED, /* nowrap= */ true);
    try {
      deflater.setInput(block);
      deflater.finish();
      byte[] stored = new byte[block.length / 2];
      int size = 0;
      while (!deflater.finished()) {
        if (size == stored.length) {
          stored = Arrays.copyOf(stored, 2 * size + 64);
        }
        size += deflater.deflate(stored, size, stored.length - size);
      }
      return Arrays.copyOf(stored, size);
    } finally {
      deflater.end();
    }
  }
}
