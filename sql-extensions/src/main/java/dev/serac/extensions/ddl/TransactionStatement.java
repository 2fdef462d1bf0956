package dev.serac.extensions.ddl;

import dev.serac.spark.SparkCaches;
import dev.serac.spark.transaction.Transactions;
import org.apache.spark.sql.SparkSession;

/** The statements that begin and end a session's transaction. */
public enum TransactionStatement implements Statement {
  START {
    @Override
    public void run(SparkSession session) {
      Transactions.start(session);
    }
  },
  COMMIT {
    @Override
    public void run(SparkSession session) {
      Transactions.end(session, name())
          .commit()
          .forEach(landed -> SparkCaches.refresh(landed.catalogName(), landed.table()));
    }
  },
  ROLLBACK {
    @Override
    public void run(SparkSession session) {
      Transactions.end(session, name()).rollBack();
    }
  }
}
