package dev.serac.parquet.encode;

import dev.serac.parquet.FileColumn;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.Dictionary;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.column.Vector;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import dev.serac.parquet.page.PageDecoder;
import dev.serac.parquet.page.PageEncoder;
import dev.serac.parquet.page.PageOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the chunks of one column, one after the other, from rows and from the pages of other
 * chunks. A chunk starts with a dictionary and gives it up for good if the first values do not pay
 * for it or it grows too large, so a page of ids never follows a page of values.
 */
public final class ChunkEncoder {
  /** A foreign page is kept whole if it is at least this part of a full one. */
  private static final int SMALLEST_KEPT_PART = 8;

  /**
   * A small dictionary starts sorted. Files of one table then tend to have the same, and their
   * pages of ids can be joined without renumbering.
   */
  private static final int MAX_SORTED_ENTRIES = 1024;

  private final FileColumn column;
  private final PageEncoder encoder;
  private final PageOptions options;
  private final ColumnBuffer buffer;
  private final List<Page> pages = new ArrayList<>();
  private Dictionary dictionary;
  private boolean usesDictionary;
  private long compressedBytes;
  private long uncompressedBytes;
  private long rawBytesEncoded;
  private long bytesOfRawEncoded;

  public ChunkEncoder(FileColumn column) {
    this.column = column;
    this.encoder = column.encoder();
    this.options = encoder.options();
    this.buffer = column.leaf().newBuffer();
    this.dictionary = new Dictionary(column.leaf().newVector());
    this.usesDictionary = column.dictionaryBytes() > 0;
  }

  /** The rows of the next page. Add whole rows to it, and call {@link #cutIfFull} now and then. */
  public ColumnBuffer buffer() {
    return buffer;
  }

  public void cutIfFull() {
    if (options.fills(1, buffer.rows(), buffer.rawBytes())) {
      cut();
    }
  }

  /**
   * Appends a chunk of this column, in this codec, whose pages begin with rows. Its pages are
   * copied where they fit in, or else its ids are renumbered; only values in use reach the
   * dictionary.
   */
  public void append(Chunk source) {
    PageDecoder decoder = new PageDecoder(source);
    Renumbering renumbering = null;
    for (Page page : source.pages()) {
      // Whether a dictionary pays is decided on a full page, as it is for new rows.
      boolean keepsShape =
          options.fills(SMALLEST_KEPT_PART, page.rows(), page.uncompressedLength())
              && (!usesDictionary || dictionary.size() > 0);
      if (keepsShape && page.holdsIds() == usesDictionary) {
        cut();
        if (!page.holdsIds() || (usesDictionary && dictionary.startsWith(decoder.dictionary()))) {
          add(page.detached());
          continue;
        }
        if (renumbering == null) {
          renumbering = new Renumbering(decoder.dictionary().entries());
        }
        if (usesDictionary && appendIds(decoder.stored(page), renumbering)) {
          continue;
        }
      }
      decoder.forEachPiece(
          page,
          rows -> {
            buffer.appendAll(rows);
            cutIfFull();
          });
    }
  }

  /** Ends the chunk. The next one starts empty. */
  public Chunk finish() {
    if (pages.isEmpty() && buffer.values().size() == 0) {
      usesDictionary = false;
    }
    cut();
    Page dictionaryPage =
        !pages.isEmpty() && pages.get(0).holdsIds() ? encoder.ofDictionary(dictionary) : null;
    Chunk chunk = new Chunk(column.leaf(), options.compression().codec(), dictionaryPage, pages);
    pages.clear();
    dictionary = new Dictionary(column.leaf().newVector());
    usesDictionary = column.dictionaryBytes() > 0;
    compressedBytes = 0;
    uncompressedBytes = 0;
    return chunk;
  }

  /** Encodes the rows in the buffer, however few. */
  void cut() {
    if (buffer.entries() == 0) {
      return;
    }
    long before = compressedBytes;
    for (ColumnBuffer rows : buffer.split(options.pagesFor(buffer.rows(), buffer.rawBytes()))) {
      Page ids = usesDictionary ? encodeAsIds(rows) : null;
      add(ids != null ? ids : encoder.ofValues(rows));
    }
    rawBytesEncoded += buffer.rawBytes();
    bytesOfRawEncoded += compressedBytes - before;
    buffer.clear();
  }

  /** The pages so far, and the dictionary before compression. */
  long encodedBytes(boolean uncompressed) {
    return (uncompressed ? uncompressedBytes : compressedBytes) + dictionary.entries().plainBytes();
  }

  /** The length of the chunk, if the buffer shrinks as the rows before it did. */
  long estimatedBytes() {
    double ratio = rawBytesEncoded == 0 ? 1 : (double) bytesOfRawEncoded / rawBytesEncoded;
    return encodedBytes(false) + (long) (buffer.rawBytes() * Math.min(1, ratio));
  }

  long heapBytes() {
    return compressedBytes + buffer.heapBytes() + dictionary.heapBytes();
  }

  private @Nullable Page encodeAsIds(ColumnBuffer rows) {
    int known = dictionary.size();
    Vector values = rows.values();
    NumberVector ids = dictionary.idsOf(values);
    long asIds = dictionary.entries().plainBytes() + (long) ids.size() * dictionary.idBits() / 8;
    boolean pays = known > 0 || values.size() == 0 || asIds < values.plainBytes();
    if (!keepsDictionary(pays, known)) {
      return null;
    }
    if (known == 0 && dictionary.size() <= MAX_SORTED_ENTRIES) {
      Renumbering renumbering = new Renumbering(dictionary.entries());
      dictionary = dictionary.sorted();
      renumbering.apply(ids);
    }
    return encoder.ofIds(rows.withValues(ids), dictionary);
  }

  private boolean appendIds(ColumnBuffer rows, Renumbering renumbering) {
    int known = dictionary.size();
    renumbering.apply((NumberVector) rows.values());
    if (keepsDictionary(true, known)) {
      add(encoder.ofIds(rows, dictionary));
    }
    return usesDictionary;
  }

  /** Gives the dictionary up unless it pays and fits, leaving the entries of earlier pages. */
  private boolean keepsDictionary(boolean pays, int knownEntries) {
    if (!pays || dictionary.entries().plainBytes() > column.dictionaryBytes()) {
      usesDictionary = false;
      dictionary = dictionary.head(knownEntries);
    }
    return usesDictionary;
  }

  private void add(Page page) {
    pages.add(page);
    compressedBytes += page.bytes().length();
    uncompressedBytes += page.uncompressedLength();
  }

  /** From the ids of another dictionary to those of this one, filled in as they are met. */
  private final class Renumbering {
    private static final long UNSEEN = -1;

    private final Vector entries;
    private final long[] newIds;

    Renumbering(Vector entries) {
      this.entries = entries;
      this.newIds = new long[entries.size()];
      Arrays.fill(newIds, UNSEEN);
    }

    void apply(NumberVector ids) {
      long[] array = ids.array();
      NumberVector unseen = new NumberVector(Physical.INT32);
      for (int i = 0; i < ids.size(); i++) {
        if (newIds[(int) array[i]] == UNSEEN) {
          newIds[(int) array[i]] = 0;
          unseen.add(array[i]);
        }
      }
      NumberVector found = dictionary.idsOf(entries.select(unseen));
      for (int i = 0; i < unseen.size(); i++) {
        newIds[(int) unseen.get(i)] = found.get(i);
      }
      for (int i = 0; i < ids.size(); i++) {
        array[i] = newIds[(int) array[i]];
      }
    }
  }
}
