package dev.serac.procedures.upkeep;

import dev.serac.commit.upkeep.FileSurvey;
import dev.serac.format.Snapshot;
import dev.serac.procedures.Call;
import dev.serac.spark.ResolvedName;
import dev.serac.spark.SeracCatalog;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.AutoMaintenance;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.sql.SparkSession;

/** What a writer does after its commit. Its cost does not grow with the table. */
public final class WriterUpkeep implements AutoMaintenance {
  /** A larger table is surveyed only after every so many commits. */
  private static final long FILES_SURVEYED_PER_COMMIT = 10_000;

  /** Expiry has a fixed cost, which this many snapshots share. */
  private static final int MIN_EXPIRABLE = 5;

  @Override
  public void maintain(OpenTable table) {
    Snapshot head = table.snapshot().orElse(null);
    if (head == null) {
      return;
    }
    long files = NumberUtils.toLong(head.summary().get("total-data-files"));
    if (head.snapshotId() % (1 + files / FILES_SURVEYED_PER_COMMIT) != 0) {
      return;
    }
    SeracCatalog catalog =
        new ResolvedName(
                SparkSession.active().sessionState().catalogManager().catalog(table.catalogName()),
                SparkNames.identifier(table.table().name()))
            .seracCatalog();
    Steps steps = new Steps(Call.withoutArguments("auto-maintain", catalog), table);
    steps.rewriteFiles(FileSurvey::boundedShare, 1);
    steps.mergeManifests();
    steps.expireSnapshots(MIN_EXPIRABLE);
  }
}
