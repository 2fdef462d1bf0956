package dev.serac.extensions.ddl;

import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/** A statement that Spark lacks, or cannot run on a Serac table. It returns no rows. */
public sealed interface Statement
    permits AlterTable, AnalyzeColumns, CreateTableLike, TransactionStatement {
  /** False if it is about another catalog's table, which another extension may know better. */
  default boolean isSerac(SparkSession session) {
    return true;
  }

  void run(SparkSession session) throws AnalysisException;
}
