package dev.serac.procedures;

import dev.serac.format.properties.Property;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code options} argument of a procedure. */
public final class Options {
  private Options() {}

  /**
   * The given options under their proper keys, to be read with {@link Property#in}. Refuses an
   * unknown key and a bad value, whether or not the procedure gets as far as using it.
   */
  public static Map<String, String> of(Call call, Collection<? extends Property<?>> known) {
    List<String> keys = known.stream().map(Property::key).toList();
    Map<String, String> options = new HashMap<>();
    call.find(Parameter.OPTIONS)
        .orElse(Map.of())
        .forEach(
            (typed, value) -> {
              String key = typed.strip().toLowerCase(Locale.ROOT);
              if (!keys.contains(key)) {
                throw ProcedureErrors.unknownOption(call.procedureName(), typed, keys);
              }
              if (options.put(key, value) != null) {
                throw ProcedureErrors.repeatedOption(key);
              }
            });
    known.forEach(option -> option.in(options));
    return options;
  }
}
