package dev.serac.format.properties;

import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A key with the type of its value and a default. One without a default holds an Optional. */
public final class Property<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Property.class);

  private final String key;
  private final ValueType<T> type;
  private final T defaultValue;
  private final boolean lenient;

  private Property(String key, ValueType<T> type, T defaultValue, boolean lenient) {
    this.key = key;
    this.type = type;
    this.defaultValue = defaultValue;
    this.lenient = lenient;
  }

  public static <T> Property<T> of(String key, ValueType<T> type, T defaultValue) {
    return new Property<>(key, type, defaultValue, false);
  }

  public static <T> Property<Optional<T>> optional(String key, ValueType<T> type) {
    return of(key, type.map(Optional::of), Optional.empty());
  }

  /**
   * This property, with a bad stored value counting as none. Whatever every commit reads must be
   * so, or a bad value would block the commit that repairs it.
   */
  Property<T> lenient() {
    return new Property<>(key, type, defaultValue, true);
  }

  public String key() {
    return key;
  }

  public T defaultValue() {
    return defaultValue;
  }

  /** The value in these properties, or the default. */
  public T in(Map<String, String> properties) {
    return setIn(properties).orElse(defaultValue);
  }

  /** The value, only if these properties give one. */
  public Optional<T> setIn(Map<String, String> properties) {
    String text = properties.get(key);
    if (text == null) {
      return Optional.empty();
    }
    if (lenient && type.tryParse(text).isEmpty()) {
      LOG.warn("Ignoring the invalid value '{}' of {}. {}", text, key, type.remedy(text));
      return Optional.empty();
    }
    return Optional.of(type.parse(key, text));
  }

  /** For reading an option or a setting that overrides this property. */
  public ValueType<T> type() {
    return type;
  }

  @Override
  public String toString() {
    return key;
  }
}
