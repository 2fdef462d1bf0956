package dev.serac.spark.session;

import dev.serac.format.properties.ValueType;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The options of one read or write, and the session's settings. Callers chain them in the order
 * that they count: {@code option(…).or(() -> session(…)).orElse(the table's property)}.
 */
public final class Settings {
  private final CaseInsensitiveStringMap options;

  public Settings(Map<String, String> options) {
    this.options =
        options instanceof CaseInsensitiveStringMap ready
            ? ready
            : new CaseInsensitiveStringMap(options);
  }

  /** With the keys as they were typed. */
  public Map<String, String> options() {
    return options.asCaseSensitiveMap();
  }

  public Optional<String> option(String key) {
    return option(key, ValueType.TEXT);
  }

  public <T> Optional<T> option(String key, ValueType<T> type) {
    return Optional.ofNullable(options.get(key)).map(text -> type.parse(key, text));
  }

  public static Optional<String> session(String key) {
    return session(key, ValueType.TEXT);
  }

  /** A blank setting counts as none. */
  public static <T> Optional<T> session(String key, ValueType<T> type) {
    return Optional.ofNullable(SQLConf.get().getConfString(key, null))
        .filter(text -> !text.isBlank())
        .map(text -> type.parse(key, text));
  }
}
