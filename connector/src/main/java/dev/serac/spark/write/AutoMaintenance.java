package dev.serac.spark.write;

import dev.serac.format.properties.TableProperties;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.transaction.Transaction;
import java.util.ServiceLoader;
import org.slf4j.LoggerFactory;

/** The upkeep that follows a write under {@code serac.auto-maintain}, found by ServiceLoader. */
public interface AutoMaintenance {
  /** Does a bounded share of what the written branch needs. */
  void maintain(OpenTable table);

  /** Never throws: the write has landed, and must be reported so. */
  static void after(OpenTable written) {
    boolean isStaged =
        written.table().metadataLocation() == null || Transaction.owns(written.committer());
    if (isStaged || !TableProperties.AUTO_MAINTAIN.in(written.metadata().properties())) {
      return;
    }
    try {
      ServiceLoader.load(AutoMaintenance.class, AutoMaintenance.class.getClassLoader())
          .forEach(upkeep -> upkeep.maintain(written));
    } catch (Exception failure) {
      LoggerFactory.getLogger(AutoMaintenance.class)
          .warn("The write to {} has landed, but the upkeep after it failed", written, failure);
    }
  }
}
