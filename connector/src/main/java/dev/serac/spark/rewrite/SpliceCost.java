package dev.serac.spark.rewrite;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.serac.parquet.splice.Fallback;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How much of some new files was taken over from old ones as it was.
 *
 * @param fallbacks an element for each old file of which a column or more was encoded whole
 */
public record SpliceCost(long bytesCopied, long bytesEncoded, Multiset<Fallback> fallbacks)
    implements Serializable {
  public static final SpliceCost NONE = of(0, 0, Optional.empty());

  public SpliceCost {
    fallbacks = ImmutableMultiset.copyOf(fallbacks);
  }

  static SpliceCost of(long bytes, long bytesCopied, Optional<Fallback> fallback) {
    return new SpliceCost(
        bytesCopied, bytes - bytesCopied, ImmutableMultiset.copyOf(fallback.stream().toList()));
  }

  public SpliceCost plus(SpliceCost other) {
    return new SpliceCost(
        bytesCopied + other.bytesCopied,
        bytesEncoded + other.bytesEncoded,
        Multisets.sum(fallbacks, other.fallbacks));
  }

  /** The entries for a snapshot's summary. */
  public Map<String, String> summary() {
    Map<String, String> summary = new TreeMap<>();
    if (bytesCopied + bytesEncoded > 0) {
      summary.put("serac.bytes-copied", Long.toString(bytesCopied));
      summary.put("serac.bytes-encoded", Long.toString(bytesEncoded));
    }
    if (!fallbacks.isEmpty()) {
      Map<String, Integer> files = new TreeMap<>();
      fallbacks.forEach(reason -> files.merge(reason.detail(), 1, Integer::sum));
      summary.put("serac.splice-fallbacks", files.toString());
    }
    return summary;
  }
}
