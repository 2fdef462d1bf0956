package dev.serac.parquet.page;

import dev.serac.parquet.column.Leaf;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * One column of one row group.
 *
 * @param bloomFilter with its header, if a file has one for exactly these values
 */
public record Chunk(
    Leaf leaf,
    CompressionCodecName codec,
    @Nullable Page dictionary,
    List<Page> pages,
    @Nullable PageBytes bloomFilter) {
  public Chunk {
    pages = List.copyOf(pages);
  }

  public Chunk(Leaf leaf, CompressionCodecName codec, @Nullable Page dictionary, List<Page> pages) {
    this(leaf, codec, dictionary, pages, null);
  }

  /** For pages that hold the same values. */
  public Chunk withPages(List<Page> others) {
    return new Chunk(leaf, codec, dictionary, others, bloomFilter);
  }

  /** The dictionary page and the data pages, in the order of the file. */
  public List<Page> allPages() {
    return Stream.concat(Stream.ofNullable(dictionary), pages.stream()).toList();
  }

  public long rows() {
    return pages.stream().mapToLong(Page::rows).sum();
  }

  public long entries() {
    return pages.stream().mapToLong(Page::entries).sum();
  }

  /** Spark's reader returns wrong values, in silence, where a page of ids follows one of values. */
  public boolean hasIdsAfterValues() {
    return pages.stream().dropWhile(Page::holdsIds).anyMatch(Page::holdsIds);
  }
}
