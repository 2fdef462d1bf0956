package dev.serac.commit;

import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Makes it safe to delete uncommitted files of any age: a write that began before a fence was
 * raised cannot commit its files after it. Only Serac's writers heed it.
 */
public final class Fence {
  /** Of the properties in which erasures keep their state. A new table must not inherit them. */
  public static final String PROPERTY_PREFIX = "serac.erasure.";

  private static final String PROPERTY = PROPERTY_PREFIX + "fence";

  private Fence() {}

  public static Update raise() {
    return new Update.SetProperties(Map.of(PROPERTY, UUID.randomUUID().toString()));
  }

  static boolean isBetween(TableMetadata earlier, TableMetadata later) {
    return !Objects.equals(earlier.properties().get(PROPERTY), later.properties().get(PROPERTY));
  }
}
