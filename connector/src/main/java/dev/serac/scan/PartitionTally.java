package dev.serac.scan;

import com.google.common.primitives.Longs;
import dev.serac.format.manifest.ManifestFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts distinct partitions, by their hashes, over several manifests. */
final class PartitionTally {
  /** Below this many hashes, counting again costs less than remembering. */
  private static final int WORTH_CACHING = 2048;

  private record Cached(long count, long keyBytes) {}

  private static final ByteBudgetCache<List<String>, Cached> COUNTS =
      new ByteBudgetCache<>(256, Cached::keyBytes);

  private final List<String> manifests = new ArrayList<>();
  private final Map<Integer, List<long[]>> bySpec = new TreeMap<>();
  private long hashCount;

  void add(ManifestFile manifest, long[] hashes) {
    manifests.add(manifest.location());
    bySpec.computeIfAbsent(manifest.specId(), unused -> new ArrayList<>()).add(hashes);
    hashCount += hashes.length;
  }

  long count() {
    return bySpec.values().stream()
        .mapToLong(hashes -> distinct(Longs.concat(hashes.toArray(long[][]::new))).length)
        .sum();
  }

  /** For a tally of whole manifests, which always gives the same count. */
  long countOfWholeManifests() {
    return hashCount < WORTH_CACHING
        ? count()
        : COUNTS
            .get(List.copyOf(manifests), () -> new Cached(count(), 200L * manifests.size()))
            .count();
  }

  /** Reuses the array. */
  static long[] distinct(long[] hashes) {
    Arrays.sort(hashes);
    int kept = 0;
    for (long hash : hashes) {
      if (kept == 0 || hashes[kept - 1] != hash) {
        hashes[kept++] = hash;
      }
    }
    return Arrays.copyOf(hashes, kept);
  }
}
