package dev.serac.parquet.select;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.parquet.page.PageDecompressor;
import dev.serac.parquet.select.MetadataCache.FileId;
import dev.serac.storage.InputFile;
import dev.serac.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;

/**
 * A Parquet file that one task has open. An {@link IOException} from it or its parts says what is
 * wrong with the file, and leaves it to the caller to name the file.
 */
public final class ParquetFile implements AutoCloseable {
  private static final long FOOTER_KEY = -1;

  final FileId id;
  final FileBytes bytes;
  final Footer footer;
  final PageDecompressor decompressor = new PageDecompressor();
  long pagesRead;

  private ParquetFile(FileId id, FileBytes bytes, Footer footer) {
    this.id = id;
    this.bytes = bytes;
    this.footer = footer;
  }

  /** Reads nothing if this JVM has seen the file's footer. */
  public static ParquetFile open(Storage storage, String tableId, DataFile file)
      throws IOException {
    FileId id = new FileId(tableId, file.location(), file.fileSizeBytes());
    Footer known = MetadataCache.find(id, FOOTER_KEY, Footer.class);
    if (known != null) {
      return new ParquetFile(
          id, new FileBytes(storage.open(file.location(), known.fileLength())), known);
    }
    try {
      return open(storage, id, file.fileSizeBytes());
    } catch (IOException | SeracException failure) {
      if (failure instanceof SeracException e && e.code() != ErrorCode.FILE_DAMAGED) {
        throw failure;
      }
      // Some writers record a wrong length for a file that is whole.
      long length = storage.length(file.location());
      if (length == file.fileSizeBytes()) {
        throw failure;
      }
      try {
        return open(storage, id, length);
      } catch (IOException cut) {
        throw new IOException(
            "it has " + length + " bytes where the table records " + file.fileSizeBytes(), cut);
      }
    }
  }

  private static ParquetFile open(Storage storage, FileId id, long length) throws IOException {
    FileBytes bytes = new FileBytes(storage.open(id.location(), length));
    try {
      return new ParquetFile(
          id, bytes, MetadataCache.get(id, FOOTER_KEY, Footer.class, () -> Footer.read(bytes)));
    } catch (IOException | RuntimeException failure) {
      bytes.close();
      throw failure;
    }
  }

  public FileMetaData metadata() {
    return footer.metadata().getFileMetaData();
  }

  /** The row groups that have rows. */
  public List<RowGroup> rowGroups() {
    List<RowGroup> groups = new ArrayList<>();
    long position = 0;
    for (BlockMetaData block : footer.metadata().getBlocks()) {
      if (block.getRowCount() > 0) {
        groups.add(new RowGroup(this, block, position));
        position += block.getRowCount();
      }
    }
    return groups;
  }

  public byte[] read(long position, int length) throws IOException {
    return bytes.read(position, length);
  }

  /** The file itself, past what was fetched ahead. It is closed with this one. */
  public InputFile input() {
    return bytes.input();
  }

  public boolean isRemote() {
    return bytes.isRemote();
  }

  /** Starts to fetch ranges of a remote file, and holds them until they are released. */
  public void prefetch(List<ByteRange> ranges) {
    bytes.prefetch(ranges);
  }

  public void releaseBefore(RowGroup group) {
    bytes.releaseBefore(group.start());
  }

  public long bytesRead() {
    return bytes.bytesRead();
  }

  public long pagesRead() {
    return pagesRead;
  }

  @Override
  public void close() {
    decompressor.close();
    bytes.close();
  }
}
