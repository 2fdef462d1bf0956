package dev.serac.scan;

import dev.serac.expression.Bounds;
import dev.serac.expression.ValueRange;
import dev.serac.format.Bytes;
import dev.serac.format.Type;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The range of one term in each entry of a manifest, and in each zone of neighbouring entries. */
final class TermIndex {
  static final int ZONE_ENTRIES = 64;

  private static final int RANGE_BYTES = 36;

  private final ValueRange[] entries;
  private final ValueRange[] zones;
  private final long memoryBytes;

  TermIndex(Type type, ValueRange[] entries) {
    this.entries = entries;
    this.zones = new ValueRange[(entries.length + ZONE_ENTRIES - 1) / ZONE_ENTRIES];
    Comparator<Object> order = Bounds.order(type);
    long bytes = 256;
    for (int i = 0; i < entries.length; i++) {
      int zone = i / ZONE_ENTRIES;
      zones[zone] = i % ZONE_ENTRIES == 0 ? entries[i] : zones[zone].union(entries[i], order);
      bytes += RANGE_BYTES + bytesOf(entries[i].lower()) + bytesOf(entries[i].upper());
    }
    this.memoryBytes = bytes;
  }

  ValueRange entry(int entry) {
    return entries[entry];
  }

  ValueRange zone(int zone) {
    return zones[zone];
  }

  long memoryBytes() {
    return memoryBytes;
  }

  private static long bytesOf(@Nullable Object bound) {
    if (bound instanceof String text) {
      return 40L + text.length();
    }
    return bound instanceof Bytes bytes ? 32L + bytes.length() : bound == null ? 0 : 24;
  }
}
