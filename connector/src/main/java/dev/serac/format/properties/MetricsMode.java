package dev.serac.format.properties;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a manifest records about one column of a file.
 *
 * @param boundLength the most characters or bytes in a string or binary bound; 0 for no bounds
 */
public record MetricsMode(boolean hasCounts, int boundLength) implements Serializable {
  public static final MetricsMode NONE = new MetricsMode(false, 0);
  public static final MetricsMode COUNTS = new MetricsMode(true, 0);
  public static final MetricsMode FULL = new MetricsMode(true, Integer.MAX_VALUE);

  private static final Pattern TRUNCATE =
      Pattern.compile("truncate\\s*\\(\\s*0*([1-9]\\d{0,8})\\s*\\)");

  static final ValueType<MetricsMode> TYPE =
      new ValueType<>(
          "none, counts, full or truncate(length)",
          List.of("none", "counts", "full"),
          MetricsMode::parse);

  public MetricsMode {
    if (boundLength < 0 || (boundLength > 0 && !hasCounts)) {
      throw new IllegalArgumentException("No metrics mode has bounds of length " + boundLength);
    }
  }

  public static MetricsMode truncate(int length) {
    return new MetricsMode(true, length);
  }

  public boolean hasBounds() {
    return boundLength > 0;
  }

  private static Optional<MetricsMode> parse(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    Matcher truncate = TRUNCATE.matcher(word);
    if (truncate.matches()) {
      return Optional.of(truncate(Integer.parseInt(truncate.group(1))));
    }
    return switch (word) {
      case "none" -> Optional.of(NONE);
      case "counts" -> Optional.of(COUNTS);
      case "full" -> Optional.of(FULL);
      default -> Optional.empty();
    };
  }
}
