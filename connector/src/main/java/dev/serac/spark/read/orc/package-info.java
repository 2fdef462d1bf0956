/** Reads ORC files by field id. */
package dev.serac.spark.read.orc;
