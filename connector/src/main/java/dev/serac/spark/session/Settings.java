package dev.serac.spark.session;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The options of one read or write, and the session's settings. Callers chain them in the order
 * that they count: {@code option(…).or(() -> session(…)).orElse(the table's property)}.
 */
public final class Settings {
  private final CaseInsensitiveStringMap options;

  public Settings(Map<String, String> options) {
    this.options = new CaseInsensitiveStringMap(options);
  }

  public Optional<String> option(String key) {
    return option(key, Function.identity());
  }

  /** The parser gets the text without blanks around it, and throws if it is not a value. */
  public <T> Optional<T> option(String key, Function<String, T> parser) {
    return Optional.ofNullable(options.get(key)).map(text -> parse("option", key, text, parser));
  }

  public static Optional<String> session(String key) {
    return session(key, Function.identity());
  }

  public static <T> Optional<T> session(String key, Function<String, T> parser) {
    return Optional.of(SQLConf.get().getConfString(key, ""))
        .filter(text -> !text.isBlank())
        .map(text -> parse("setting", key, text, parser));
  }

  /** Unlike {@link Boolean#parseBoolean}, does not take a mistyped {@code true} for false. */
  public static boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException("Use true or false.");
    };
  }

  private static <T> T parse(String kind, String key, String text, Function<String, T> parser) {
    try {
      return parser.apply(text.strip());
    } catch (IllegalArgumentException e) {
      String remedy = e instanceof NumberFormatException ? "Use a whole number." : e.getMessage();
      throw new SeracException(
          ErrorCode.INVALID_SETTING,
          "Invalid value '" + text + "' for the " + kind + " " + key + ". " + remedy,
          e);
    }
  }
}
