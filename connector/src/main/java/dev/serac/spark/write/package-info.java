/** Appends and overwrites: from Spark's rows to data files, and from those to one snapshot. */
package dev.serac.spark.write;
