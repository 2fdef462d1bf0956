package dev.serac.format;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A draft's schemas, specs or sort orders: all that it has by id, and the one in use. */
final class Alternatives<T> {
  private final String what;
  private final Map<Integer, T> byId;
  private int chosenId;
  private int lastAddedId = Update.LAST_ADDED;

  Alternatives(String what, Map<Integer, T> byId, int chosenId) {
    this.what = what;
    this.byId = new LinkedHashMap<>(byId);
    this.chosenId = chosenId;
  }

  /** Adds a value under the wished id or, if that is taken, the next; unless it is there. */
  void add(int wishedId, IntFunction<T> withId) {
    for (Map.Entry<Integer, T> known : byId.entrySet()) {
      if (known.getValue().equals(withId.apply(known.getKey()))) {
        lastAddedId = known.getKey();
        return;
      }
    }
    lastAddedId = byId.containsKey(wishedId) ? Collections.max(byId.keySet()) + 1 : wishedId;
    byId.put(lastAddedId, withId.apply(lastAddedId));
  }

  void choose(int id) {
    chosenId = id == Update.LAST_ADDED ? lastAddedId : id;
  }

  void remove(List<Integer> ids) {
    ids.forEach(byId::remove);
  }

  Map<Integer, T> all() {
    return Collections.unmodifiableMap(byId);
  }

  int chosenId() {
    if (!byId.containsKey(chosenId)) {
      throw new IllegalArgumentException("The table has no " + what + " with id " + chosenId);
    }
    return chosenId;
  }
}
