package dev.serac.extensions.ddl;

import dev.serac.commit.Change;
import dev.serac.spark.ResolvedName;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** An {@code ALTER TABLE} that Spark does not know, as the change that it commits. */
public record AlterTable(List<String> table, Change change) implements Statement {
  @Override
  public boolean isSerac(SparkSession session) {
    return ResolvedName.of(session, table).isSerac();
  }

  @Override
  public void run(SparkSession session) {
    OpenTable open = ResolvedName.of(session, table).open();
    open.committer().commit(open.table(), change);
  }
}
