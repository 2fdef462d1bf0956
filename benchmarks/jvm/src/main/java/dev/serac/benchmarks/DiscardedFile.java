package dev.serac.benchmarks;

import dev.serac.storage.OutputFile;

/** Counts bytes and drops them, which keeps the disk out of a figure. */
final class DiscardedFile extends OutputFile {
  private long position;

  @Override
  public String location() {
    return "discarded.parquet";
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void write(int oneByte) {
    position++;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    position += length;
  }

  @Override
  public void close() {}

  @Override
  public void abort() {}
}
