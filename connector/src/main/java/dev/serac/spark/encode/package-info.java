/** Writes Spark's rows into data files. */
package dev.serac.spark.encode;
