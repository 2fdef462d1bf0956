package dev.serac.spark.rowlevel;

import dev.serac.format.DataFile;
import dev.serac.format.puffin.PositionSet;
import java.util.List;

/** Stores which rows of data files are deleted. */
interface MaskWriter {
  /** Whether a new mask must also hold the positions that this earlier one has for its file. */
  boolean absorbs(DataFile earlierDeletes);

  void mask(DataFile data, PositionSet positions);

  List<DataFile> finish();

  void abort();
}
