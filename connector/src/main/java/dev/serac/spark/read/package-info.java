/** Scans as Spark's planner sees them: what is pushed down, which files are read, and by whom. */
package dev.serac.spark.read;
