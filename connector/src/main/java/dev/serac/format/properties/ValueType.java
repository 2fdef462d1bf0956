package dev.serac.format.properties;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.serac.error.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The values that a property, option or setting may take, and how their text is read. */
public final class ValueType<T> {
  public static final ValueType<String> TEXT = new ValueType<>("any text", Optional::of);
  public static final ValueType<String> PATH =
      new ValueType<>("a path", text -> Optional.of(text).filter(path -> !path.isEmpty()));
  public static final ValueType<Boolean> BOOLEAN = oneOf("true", "false").map(Boolean::valueOf);
  public static final ValueType<Long> LONG =
      between(Long.MIN_VALUE, Long.MAX_VALUE, "a whole number");
  public static final ValueType<Double> PROBABILITY =
      new ValueType<>(
          "a number above 0 and below 1",
          text -> Optional.ofNullable(Doubles.tryParse(text)).filter(p -> p > 0 && p < 1));

  private final String description;
  private final List<String> words;
  private final Function<String, Optional<T>> reader;

  ValueType(String description, Function<String, Optional<T>> reader) {
    this(description, List.of(), reader);
  }

  ValueType(String description, List<String> words, Function<String, Optional<T>> reader) {
    this.description = description;
    this.words = words;
    this.reader = reader;
  }

  public static ValueType<Long> longFrom(long min) {
    return between(min, Long.MAX_VALUE, "a whole number of at least " + min);
  }

  public static ValueType<Integer> intFrom(int min) {
    return intBetween(min, Integer.MAX_VALUE);
  }

  public static ValueType<Integer> intBetween(int min, int max) {
    return between(min, max, "a whole number from " + min + " to " + max).map(Long::intValue);
  }

  /** One of these lower-case words, typed in any case. */
  public static ValueType<String> oneOf(String... choices) {
    List<String> words = List.of(choices);
    return new ValueType<>(
        "one of " + String.join(", ", words),
        words,
        text -> Optional.of(text.toLowerCase(Locale.ROOT)).filter(words::contains));
  }

  /** One of these constants, each spelt as {@link #spelling} gives it. */
  public static <E extends Enum<E>> ValueType<E> oneOf(E[] constants) {
    List<E> choices = List.of(constants);
    List<String> words = Arrays.stream(constants).map(ValueType::spelling).toList();
    return oneOf(words.toArray(String[]::new)).map(word -> choices.get(words.indexOf(word)));
  }

  /** A constant as a property holds it: {@code MERGE_ON_READ} is {@code merge-on-read}. */
  public static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Reads the text given for {@code key}, or fails with what would be accepted. */
  public T parse(String key, String text) {
    return tryParse(text).orElseThrow(() -> PropertyErrors.badValue(key, text, remedy(text)));
  }

  Optional<T> tryParse(String text) {
    return reader.apply(text.strip());
  }

  String remedy(String text) {
    return "Use "
        + description
        + "."
        + Spelling.nearMiss(text, words).map(word -> " Did you mean '" + word + "'?").orElse("");
  }

  <U> ValueType<U> map(Function<T, U> convert) {
    return new ValueType<>(description, words, text -> reader.apply(text).map(convert));
  }

  private static ValueType<Long> between(long min, long max, String description) {
    return new ValueType<>(
        description,
        text -> Optional.ofNullable(Longs.tryParse(text)).filter(n -> n >= min && n <= max));
  }
}
