package dev.serac.spark.read.avro;

import dev.serac.spark.read.avro.AvroDecoders.ValueDecoder;
import dev.serac.spark.read.file.FileBatches;
import dev.serac.spark.read.file.FileErrors;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.file.RowBatches;
import dev.serac.spark.read.rows.FieldLookup;
import dev.serac.spark.read.rows.InputFileStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an Avro file. They all belong to the range that starts at zero: with no index, a
 * later range could not know its rows' positions.
 */
public final class AvroRows implements RowBatches.Rows {
  private static final int LOCAL_READ_BYTES = 256 << 10;
  private static final int REMOTE_READ_BYTES = 8 << 20;

  private final FileRead read;
  private final InputFileStream content;
  private final DataFileStream<Object> blocks;
  private final ValueDecoder decoder;
  private BinaryDecoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private long leftInBlock;
  private long position = -1;

  public static FileBatches open(FileRead read) throws IOException {
    InputFileStream content = new InputFileStream(read);
    try {
      return new RowBatches(read, new AvroRows(read, content));
    } catch (IOException | RuntimeException failure) {
      content.release();
      throw failure;
    }
  }

  private AvroRows(FileRead read, InputFileStream content) throws IOException {
    this.read = read;
    this.content = content;
    int step = content.isRemote() ? REMOTE_READ_BYTES : LOCAL_READ_BYTES;
    InputStream buffered =
        new BufferedInputStream(content, (int) Math.min(read.file().fileSizeBytes() + 1, step));
    this.blocks = new DataFileStream<>(buffered, new GenericDatumReader<>());
    this.decoder =
        new AvroDecoders(read.constants())
            .struct(read.columns().columns(), blocks.getSchema(), FieldLookup.of(read));
  }

  @Override
  public @Nullable InternalRow next() throws IOException {
    if (read.start() > 0) {
      return null;
    }
    while (leftInBlock == 0) {
      if (!blocks.hasNext()) {
        // Avro takes a file that ends inside a block for a whole one.
        FileErrors.checkRecordCount(read.file(), position + 1);
        return null;
      }
      leftInBlock = blocks.getBlockCount();
      ByteBuffer bytes = blocks.nextBlock();
      int start = bytes.arrayOffset() + bytes.position();
      block = DecoderFactory.get().binaryDecoder(bytes.array(), start, bytes.remaining(), block);
    }
    leftInBlock--;
    position++;
    return (InternalRow) decoder.read(block);
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void close() {
    content.release();
  }
}
