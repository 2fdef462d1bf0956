package dev.serac.storage;

/** An immutable file, read by ranges. Several threads may read it at once. */
public interface InputFile extends AutoCloseable {
  String location();

  long length();

  /** Whether each read is a slow request, so that near ranges are better fetched as one. */
  boolean isRemote();

  /** Reads exactly this range, in one request, or fails with {@code FILE_DAMAGED}. */
  void read(long position, byte[] into, int offset, int length);

  default byte[] read(long position, int length) {
    byte[] bytes = new byte[length];
    read(position, bytes, 0, length);
    return bytes;
  }

  @Override
  void close();
}
