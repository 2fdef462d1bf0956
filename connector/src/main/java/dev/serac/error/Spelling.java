package dev.serac.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that someone meant. Letter case and separators never count as a difference. */
public final class Spelling {
  private static final int MAX_DISTANCE = 32;
  private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(MAX_DISTANCE);

  private Spelling() {}

  /** The known name closest to what was typed, even if that is not very close. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    return known.stream()
        .min(
            Comparator.comparingInt((String name) -> distance(typed, name))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** The known name that {@code typed} is a slip of: nothing if it is known, or like none. */
  public static Optional<String> nearMiss(String typed, Collection<String> known) {
    if (known.contains(typed)) {
      return Optional.empty();
    }
    return nearest(typed, known)
        .filter(name -> distance(typed, name) <= Math.min(2, letters(name).length() / 5));
  }

  /** A sentence for an error, {@code " Did you mean 'x'?"}, or nothing if no name is known. */
  public static String didYouMean(String typed, Collection<String> known) {
    return nearest(typed, known).map(name -> " Did you mean '" + name + "'?").orElse("");
  }

  private static int distance(String one, String other) {
    int distance = DISTANCE.apply(letters(one), letters(other));
    return distance < 0 ? MAX_DISTANCE + 1 : distance;
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\s._-]", "");
  }
}
