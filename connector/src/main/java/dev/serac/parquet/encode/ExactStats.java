package dev.serac.parquet.encode;

import static java.util.Objects.requireNonNull;

import dev.serac.parquet.FileColumn;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.column.ValueStats;
import dev.serac.parquet.page.Chunk;
import dev.serac.parquet.page.Page;
import dev.serac.parquet.page.PageDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Engines answer {@code min} and {@code max} from a file's bounds, but a copied page's may be
 * truncated or missing. This decodes just the pages that it takes to make a chunk's exact.
 */
final class ExactStats {
  private final PageDecoder decoder;
  private final int boundBytes;
  private final List<Page> pages;

  private ExactStats(Chunk chunk, FileColumn column) {
    this.decoder = new PageDecoder(chunk);
    this.boundBytes = column.encoder().boundBytes();
    this.pages = new ArrayList<>(chunk.pages());
  }

  /** The chunk with statistics for every page, which add up to exact ones. */
  static Chunk complete(Chunk chunk, FileColumn column) {
    if (chunk.pages().stream().noneMatch(ExactStats::isInexact)) {
      return chunk;
    }
    ExactStats exact = new ExactStats(chunk, column);
    for (int i = 0; i < exact.pages.size(); i++) {
      if (exact.pages.get(i).stats() == null) {
        exact.measure(i);
      }
    }
    if (column.hasBounds()) {
      Physical physical = column.leaf().physical();
      exact.settle(stats -> requireNonNull(stats.min()), physical::compare);
      exact.settle(stats -> requireNonNull(stats.max()), (a, b) -> physical.compare(b, a));
    }
    return chunk.withPages(exact.pages);
  }

  static ValueStats of(Page page) {
    return requireNonNull(page.stats());
  }

  /** Measures pages from the most extreme bound on, until no other page can beat an exact one. */
  private void settle(Function<ValueStats, byte[]> bound, Comparator<byte[]> extremeFirst) {
    Comparator<Page> order = Comparator.comparing(page -> bound.apply(of(page)), extremeFirst);
    List<Integer> candidates =
        IntStream.range(0, pages.size())
            .filter(i -> of(pages.get(i)).min() != null)
            .boxed()
            .sorted(Comparator.comparing(pages::get, order.thenComparing(ExactStats::isInexact)))
            .toList();
    Page best = null;
    for (int index : candidates) {
      if (best != null && order.compare(best, pages.get(index)) <= 0) {
        return;
      }
      Page page = isInexact(pages.get(index)) ? measure(index) : pages.get(index);
      if (of(page).min() != null && (best == null || order.compare(page, best) < 0)) {
        best = page;
      }
    }
  }

  private Page measure(int index) {
    Page page = pages.get(index);
    pages.set(index, page.withExactStats(decoder.stats(page, boundBytes)));
    return pages.get(index);
  }

  private static boolean isInexact(Page page) {
    return page.origin() == Page.Origin.COPIED_INEXACT;
  }
}
