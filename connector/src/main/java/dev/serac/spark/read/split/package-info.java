/** Shares the files of a scan out among Spark's tasks. */
package dev.serac.spark.read.split;
