package dev.serac.commit;

import com.google.common.primitives.Longs;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.Map;

/**
 * One run of a job that must write only once. The highest version that has landed is kept in a
 * table property, which outlives the snapshot.
 */
public record JobVersion(String appId, long version) {
  public static final String PROPERTY_PREFIX = "serac.txn.landed.";

  /** Whether this version of the job, or a later one, has been committed. */
  public boolean hasLandedIn(TableMetadata table) {
    String key = PROPERTY_PREFIX + appId;
    String text = table.properties().get(key);
    if (text == null) {
      return false;
    }
    Long landed = Longs.tryParse(text.strip());
    if (landed == null) {
      throw CommitErrors.badJobVersion(key, text);
    }
    return landed >= version;
  }

  public Update record() {
    return new Update.SetProperties(Map.of(PROPERTY_PREFIX + appId, Long.toString(version)));
  }
}
