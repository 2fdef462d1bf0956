package dev.serac.scan;

import com.google.common.base.Suppliers;
import dev.serac.expression.Expression.Term;
import dev.serac.expression.FileMatcher;
import dev.serac.expression.Matcher;
import dev.serac.expression.Ranges;
import dev.serac.expression.ValueRange;
import dev.serac.format.DataFile;
import dev.serac.format.Type;
import dev.serac.format.manifest.Manifest;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live entries of one manifest that might match a filter. It keeps an index for each term
 * that is filtered on, so that the next search decodes only the entries that it finds, and does not
 * need the manifest at all if it finds none.
 */
final class ManifestSearch {
  record Match(ManifestEntry entry, boolean allRowsMatch, long partitionHash) {}

  /** What a search needs of a manifest whatever its filter. */
  record Outline(int size, BitSet live, long[] distinctPartitions) {}

  private record OutlineKey(String location, long lengthBytes) {}

  private record IndexKey(
      String location, long lengthBytes, Type.Struct partitionType, Term term) {}

  private static final ByteBudgetCache<OutlineKey, Outline> OUTLINES =
      new ByteBudgetCache<>(64, o -> 512 + o.size() / 8 + 8L * o.distinctPartitions().length);
  private static final ByteBudgetCache<IndexKey, TermIndex> INDEXES =
      new ByteBudgetCache<>(16, TermIndex::memoryBytes);

  private final ManifestFile file;
  private final Type.Struct partitionType;
  private final FileMatcher matcher;
  private final Supplier<Manifest> manifest;
  private final Outline outline;

  ManifestSearch(ManifestStore store, ManifestFile file, FileMatcher matcher) {
    this.file = file;
    this.partitionType = store.partitionType(file);
    this.matcher = matcher;
    Supplier<Manifest> loaded = Suppliers.memoize(() -> store.manifest(file));
    this.manifest = loaded;
    this.outline =
        OUTLINES.get(
            new OutlineKey(file.location(), file.lengthBytes()), () -> outlineOf(loaded.get()));
  }

  Outline outline() {
    return outline;
  }

  List<Match> matches(MetricsProjection metrics) {
    Matcher filter = matcher.matcher();
    Cursor cursor = new Cursor(filter.terms());
    List<Match> matches = new ArrayList<>();
    IntFunction<ManifestEntry> decoder = null;
    for (int start = 0; start < outline.size(); start += TermIndex.ZONE_ENTRIES) {
      if (!filter.mightMatch(cursor.atZone(start / TermIndex.ZONE_ENTRIES))) {
        continue;
      }
      for (int i = start; i < Math.min(outline.size(), start + TermIndex.ZONE_ENTRIES); i++) {
        if (outline.live().get(i) && filter.mightMatch(cursor.atEntry(i))) {
          if (decoder == null) {
            decoder = manifest.get().decoder(file, partitionType, metrics);
          }
          matches.add(
              new Match(
                  decoder.apply(i), filter.mustMatch(cursor), manifest.get().partitionHash(i)));
        }
      }
    }
    return matches;
  }

  private static Outline outlineOf(Manifest manifest) {
    BitSet live = new BitSet();
    IntStream.range(0, manifest.size()).filter(manifest::isLive).forEach(live::set);
    long[] hashes = live.stream().mapToLong(manifest::partitionHash).toArray();
    return new Outline(manifest.size(), live, PartitionTally.distinct(hashes));
  }

  /** The indexes of the terms, with those that are not cached built in one pass. */
  private TermIndex[] indexes(List<Term> terms) {
    TermIndex[] indexes = new TermIndex[terms.size()];
    List<Integer> missing = new ArrayList<>();
    for (int t = 0; t < indexes.length; t++) {
      @Nullable TermIndex cached = INDEXES.peek(keyOf(terms.get(t)));
      if (cached == null) {
        missing.add(t);
      } else {
        indexes[t] = cached;
      }
    }
    if (missing.isEmpty()) {
      return indexes;
    }
    ValueRange[][] ranges = new ValueRange[missing.size()][outline.size()];
    IntFunction<ManifestEntry> decoder =
        manifest.get().decoder(file, partitionType, matcher.metrics());
    for (int i = 0; i < outline.size(); i++) {
      DataFile data = decoder.apply(i).file();
      for (int m = 0; m < ranges.length; m++) {
        ranges[m][i] = matcher.rangeOf(data, terms.get(missing.get(m)));
      }
    }
    for (int m = 0; m < ranges.length; m++) {
      Term term = terms.get(missing.get(m));
      indexes[missing.get(m)] = new TermIndex(term.type(), ranges[m]);
      INDEXES.put(keyOf(term), indexes[missing.get(m)]);
    }
    return indexes;
  }

  private IndexKey keyOf(Term term) {
    return new IndexKey(file.location(), file.lengthBytes(), partitionType, term);
  }

  /** The ranges of one entry or zone at a time. */
  private final class Cursor implements Ranges {
    private final Term[] terms;
    private final TermIndex[] indexes;
    private boolean isZone;
    private int place;

    Cursor(List<Term> terms) {
      this.terms = terms.toArray(Term[]::new);
      this.indexes = indexes(terms);
    }

    Ranges atZone(int zone) {
      isZone = true;
      place = zone;
      return this;
    }

    Ranges atEntry(int entry) {
      isZone = false;
      place = entry;
      return this;
    }

    @Override
    public ValueRange of(int fieldId) {
      return ValueRange.UNKNOWN;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A matcher passes the instances that it lists.
    public ValueRange of(Term term) {
      int t = 0;
      while (terms[t] != term) {
        t++;
      }
      return isZone ? indexes[t].zone(place) : indexes[t].entry(place);
    }
  }
}
