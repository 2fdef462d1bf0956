package dev.serac.parquet.page;

import dev.serac.storage.InputFile;
import dev.serac.storage.OutputFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Bytes that never change. Those that stay in their file can be copied without being read. */
public sealed interface PageBytes {
  static PageBytes of(byte[] array) {
    return new InMemory(array, 0, array.length);
  }

  /** Writes the ranges in order, neighbours in one go. */
  static void writeAll(List<PageBytes> ranges, OutputFile target) {
    for (int i = 0; i < ranges.size(); ) {
      PageBytes run = ranges.get(i++);
      PageBytes longer;
      while (i < ranges.size() && (longer = run.followedBy(ranges.get(i))) != null) {
        run = longer;
        i++;
      }
      run.writeTo(target);
    }
  }

  int length();

  PageBytes slice(int from, int length);

  /** The bytes lie between the buffer's position and its limit, which are indexes of its array. */
  ByteBuffer read();

  void writeTo(OutputFile target);

  /** The same bytes in an array of their own. */
  default PageBytes detached() {
    ByteBuffer bytes = read();
    byte[] array = bytes.array();
    int from = bytes.arrayOffset() + bytes.position();
    return of(array.length == length() ? array : Arrays.copyOfRange(array, from, from + length()));
  }

  /** Both ranges as one, or null if they are apart. */
  default @Nullable PageBytes followedBy(PageBytes next) {
    return null;
  }

  record InMemory(byte[] array, int offset, int length) implements PageBytes {
    @Override
    public PageBytes slice(int from, int count) {
      return new InMemory(array, offset + Objects.checkFromIndexSize(from, count, length), count);
    }

    @Override
    public ByteBuffer read() {
      return ByteBuffer.wrap(array, offset, length);
    }

    @Override
    public void writeTo(OutputFile target) {
      target.write(array, offset, length);
    }
  }

  /** Valid while the file is open. */
  record InFile(InputFile file, long position, int length) implements PageBytes {
    @Override
    public PageBytes slice(int from, int count) {
      return new InFile(file, position + Objects.checkFromIndexSize(from, count, length), count);
    }

    @Override
    public ByteBuffer read() {
      return ByteBuffer.wrap(file.read(position, length));
    }

    @Override
    public void writeTo(OutputFile target) {
      target.copy(file, position, length);
    }

    @Override
    public @Nullable PageBytes followedBy(PageBytes next) {
      return next instanceof InFile other
              && other.file.equals(file)
              && other.position == position + length
          ? new InFile(file, position, Math.addExact(length, other.length))
          : null;
    }
  }
}
