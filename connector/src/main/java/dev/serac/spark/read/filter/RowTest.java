package dev.serac.spark.read.filter;

import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;

/** A compiled part of a filter. */
public interface RowTest {
  /** Takes the rows that do not match out of the selection. */
  void keepMatching(FieldVectors batch, RowSelection rows);
}
