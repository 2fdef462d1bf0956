package dev.serac.extensions.ddl;

import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/** A statement that Spark's grammar lacks. It returns no rows. */
public sealed interface Statement permits AlterTable, CreateTableLike {
  /** The table that it changes or creates, as the user wrote it. */
  List<String> table();

  void run(SparkSession session) throws AnalysisException;
}
