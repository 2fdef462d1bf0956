package dev.serac.procedures;

import dev.serac.procedures.changelog.CreateChangelogView;
import dev.serac.procedures.compaction.RewriteDataFiles;
import dev.serac.procedures.compaction.RewritePositionDeleteFiles;
import dev.serac.procedures.erase.EraseRows;
import dev.serac.procedures.expiry.ExpireSnapshotsProcedure;
import dev.serac.procedures.history.AncestorsOf;
import dev.serac.procedures.history.CherrypickSnapshot;
import dev.serac.procedures.history.FastForwardProcedure;
import dev.serac.procedures.history.PublishChanges;
import dev.serac.procedures.history.RollbackToSnapshotProcedure;
import dev.serac.procedures.history.RollbackToTimestamp;
import dev.serac.procedures.history.SetCurrentSnapshotProcedure;
import dev.serac.procedures.imports.AddFiles;
import dev.serac.procedures.imports.MigrateTable;
import dev.serac.procedures.imports.SnapshotTable;
import dev.serac.procedures.manifests.RewriteManifests;
import dev.serac.procedures.orphans.RemoveOrphanFiles;
import dev.serac.procedures.partitionstats.ComputePartitionStats;
import dev.serac.procedures.relocate.RewriteTablePath;
import dev.serac.procedures.tables.ComputeTableStats;
import dev.serac.procedures.tables.RegisterTable;
import dev.serac.procedures.tables.UndropTable;
import dev.serac.procedures.upkeep.Maintain;
import dev.serac.procedures.verify.VerifyTable;
import dev.serac.spark.ProcedureProvider;
import dev.serac.spark.SeracCatalog;
import java.util.List;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;

/** Every procedure of this module. */
public final class SeracProcedures implements ProcedureProvider {
  private static final List<Procedure> ALL =
      List.of(
          new AddFiles(),
          new AncestorsOf(),
          new ComputePartitionStats(),
          new CherrypickSnapshot(),
          new ComputeTableStats(),
          new CreateChangelogView(),
          new EraseRows(),
          new ExpireSnapshotsProcedure(),
          new FastForwardProcedure(),
          new Maintain(),
          new MigrateTable(),
          new PublishChanges(),
          new RegisterTable(),
          new RemoveOrphanFiles(),
          new RewriteManifests(),
          new RewriteTablePath(),
          new VerifyTable(),
          new RewriteDataFiles(),
          new RewritePositionDeleteFiles(),
          new RollbackToSnapshotProcedure(),
          new RollbackToTimestamp(),
          new SetCurrentSnapshotProcedure(),
          new SnapshotTable(),
          new UndropTable());

  public static List<Procedure> all() {
    return ALL;
  }

  @Override
  public List<UnboundProcedure> proceduresOf(SeracCatalog catalog) {
    return ALL.stream().<UnboundProcedure>map(each -> new SparkProcedure(each, catalog)).toList();
  }
}
