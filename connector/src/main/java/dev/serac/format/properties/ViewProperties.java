package dev.serac.format.properties;

import java.util.List;
import java.util.Map;

/** The view properties that Serac knows. Some are shared with tables. */
public final class ViewProperties {
  private static final PropertySet KNOWN = new PropertySet();

  public static final Property<String> METADATA_CODEC =
      KNOWN.add(
          Property.of(
                  TableProperties.METADATA_CODEC.key(),
                  TableProperties.METADATA_CODEC.type(),
                  "gzip")
              .lenient());
  public static final Property<Integer> VERSIONS_TO_KEEP =
      KNOWN.add(Property.of("version.history.num-entries", ValueType.intFrom(1), 10).lenient());
  public static final Property<Boolean> DROP_DIALECT_ALLOWED =
      KNOWN.add(Property.of("replace.drop-dialect.allowed", ValueType.BOOLEAN, false));

  static {
    KNOWN.add(TableProperties.METADATA_PATH);
    KNOWN.add(TableProperties.COMMIT_NUM_RETRIES);
    KNOWN.add(TableProperties.COMMIT_MIN_WAIT_MS);
    KNOWN.add(TableProperties.COMMIT_MAX_WAIT_MS);
    KNOWN.add(TableProperties.COMMIT_TOTAL_TIMEOUT_MS);
  }

  private ViewProperties() {}

  /** As {@link TableProperties#check}. */
  public static Map<String, String> check(Map<String, String> changed) {
    return KNOWN.check(changed);
  }

  public static List<Property<?>> all() {
    return KNOWN.properties();
  }
}
