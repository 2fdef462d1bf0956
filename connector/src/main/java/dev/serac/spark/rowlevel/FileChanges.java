package dev.serac.spark.rowlevel;

import dev.serac.scan.FileTask;
import org.apache.spark.sql.catalyst.InternalRow;

/** Applies a task's changes to one existing file after the other, and notes what it wrote. */
interface FileChanges {
  void startFile(int number, FileTask file);

  void delete(long position);

  void update(long position, InternalRow row);

  void finishFile();

  void finishTask();

  void abort();
}
