package dev.serac.parquet.splice;

import dev.serac.parquet.FileColumn;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.Dictionary;
import dev.serac.parquet.column.NumberVector;
import dev.serac.parquet.encode.ChunkEncoder;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import dev.serac.parquet.page.PageBytes;
import dev.serac.parquet.page.PageDecoder;
import dev.serac.parquet.page.PageOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Deletes and replaces rows of one chunk, and encodes only the pages that change.
 *
 * <p>A page of ids stays one, and new values extend the dictionary, so that ids never come to
 * follow values. If an entry loses its last row, the chunk's ids are renumbered: people rely on
 * copy-on-write to erase.
 */
final class ChunkSplicer {
  /** So many new entries, if they also double the dictionary, call into doubt that it pays. */
  private static final int MANY_NEW_ENTRIES = 1000;

  private final FileColumn column;
  private final PageOptions options;
  private final Chunk source;
  private final PageDecoder decoder;

  private final List<Page> pages = new ArrayList<>();

  /** The ids that rows have given up. */
  private final BitSet released = new BitSet();

  private boolean changed;
  private boolean extendedDictionary;

  /**
   * Rows that are too few for a page, and will take in the next one so that pages do not dwindle.
   */
  private @Nullable ColumnBuffer pending;

  private boolean pendingHoldsIds;

  private ChunkSplicer(FileColumn column, Chunk source) {
    this.column = column;
    this.options = column.encoder().options();
    this.source = source;
    this.decoder = new PageDecoder(source);
  }

  /**
   * @param updated ascending rows, none of them deleted
   * @param replacements one row for each of {@code updated}
   */
  static Chunk splice(
      FileColumn column, Chunk source, BitSet deleted, int[] updated, HeldRows replacements) {
    ChunkSplicer splicer = new ChunkSplicer(column, source);
    int nextUpdate = 0;
    int nextDeleted = deleted.nextSetBit(0);
    int first = 0;
    for (Page page : source.pages()) {
      int end = first + page.rows();
      int firstUpdate = nextUpdate;
      while (nextUpdate < updated.length && updated[nextUpdate] < end) {
        nextUpdate++;
      }
      boolean losesRows = nextDeleted >= 0 && nextDeleted < end;
      if (losesRows || nextUpdate > firstUpdate) {
        ColumnBuffer fresh = replacements.take(nextUpdate - firstUpdate);
        PageEdit edit =
            PageEdit.of(first, end, deleted, Arrays.copyOfRange(updated, firstUpdate, nextUpdate));
        splicer.edit(page, edit, fresh);
      } else {
        splicer.keep(page, null);
      }
      nextDeleted = losesRows ? deleted.nextSetBit(end) : nextDeleted;
      first = end;
    }
    return splicer.finish();
  }

  private void edit(Page page, PageEdit edit, ColumnBuffer newValues) {
    if (edit.deletesAll()) {
      changed = true;
      Page dictionary = source.dictionary();
      released.set(0, page.holdsIds() && dictionary != null ? dictionary.entries() : 0);
      return;
    }
    ColumnBuffer old = decoder.stored(page);
    if (old.rows() != page.rows()) {
      throw new ParquetDecodingException("the index of column " + source.leaf() + " is wrong");
    }
    ColumnBuffer fresh = newValues;
    if (page.holdsIds()) {
      Dictionary dictionary = decoder.dictionary();
      int known = dictionary.size();
      fresh = newValues.withValues(dictionary.idsOf(newValues.values()));
      extendedDictionary |= dictionary.size() > known;
    }
    if (!edit.changes(old, fresh)) {
      keep(page, old);
      return;
    }
    changed = true;
    ColumnBuffer removed = page.holdsIds() ? old.emptyCopy() : null;
    add(edit.apply(old, fresh, removed), page.holdsIds());
    if (removed != null) {
      NumberVector ids = (NumberVector) removed.values();
      for (int i = 0; i < ids.size(); i++) {
        released.set((int) ids.get(i));
      }
    }
  }

  private void keep(Page page, @Nullable ColumnBuffer decoded) {
    if (pending != null && pendingHoldsIds == page.holdsIds()) {
      add(decoded == null ? decoder.stored(page) : decoded, pendingHoldsIds);
    } else {
      flush();
      pages.add(page);
    }
  }

  private void add(ColumnBuffer rows, boolean holdsIds) {
    if (pendingHoldsIds != holdsIds) {
      flush();
    }
    if (pending == null) {
      pending = rows;
      pendingHoldsIds = holdsIds;
    } else {
      pending.appendAll(rows);
    }
    if (options.fills(2, pending.rows(), rawBytes(pending))) {
      flush();
    }
  }

  private void flush() {
    ColumnBuffer all = pending;
    if (all == null) {
      return;
    }
    for (ColumnBuffer rows : all.split(options.pagesFor(all.rows(), rawBytes(all)))) {
      pages.add(
          pendingHoldsIds
              ? column.encoder().ofIds(rows, decoder.dictionary())
              : column.encoder().ofValues(rows));
    }
    pending = null;
  }

  private long rawBytes(ColumnBuffer rows) {
    return pendingHoldsIds ? decoder.lookedUpBytes(rows) : rows.rawBytes();
  }

  private Chunk finish() {
    flush();
    PageBytes bloomFilter = changed ? null : source.bloomFilter();
    Page dictionary = source.dictionary();
    if (dictionary == null || pages.stream().noneMatch(Page::holdsIds)) {
      return new Chunk(source.leaf(), source.codec(), null, pages, bloomFilter);
    }
    Page extended =
        extendedDictionary ? column.encoder().ofDictionary(decoder.dictionary()) : dictionary;
    Chunk chunk = new Chunk(source.leaf(), source.codec(), extended, pages, bloomFilter);
    if (!hasOutgrown(dictionary, extended) && !hasDeadEntry()) {
      return chunk;
    }
    ChunkEncoder encoder = new ChunkEncoder(column);
    encoder.append(chunk);
    return encoder.finish();
  }

  private boolean hasOutgrown(Page before, Page after) {
    int added = after.entries() - before.entries();
    return added > Math.max(MANY_NEW_ENTRIES, before.entries())
        || (added > 0 && after.header().uncompressed_page_size > column.dictionaryBytes());
  }

  /** Looks at the changed pages first: a common value is found there again at once. */
  private boolean hasDeadEntry() {
    int unseen = released.cardinality();
    boolean[] sought = new boolean[released.length()];
    released.stream().forEach(id -> sought[id] = true);
    List<Page> candidates =
        pages.stream().filter(Page::holdsIds).sorted(Comparator.comparing(Page::isCopied)).toList();
    for (int page = 0; page < candidates.size() && unseen > 0; page++) {
      NumberVector ids = (NumberVector) decoder.stored(candidates.get(page)).values();
      for (int i = 0; i < ids.size(); i++) {
        int id = (int) ids.get(i);
        if (id < sought.length && sought[id]) {
          sought[id] = false;
          unseen--;
        }
      }
    }
    return unseen > 0;
  }
}
