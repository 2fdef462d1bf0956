/** Reads Parquet files with Spark's vectorized decoder, which gets only the pages that matter. */
package dev.serac.spark.read.parquet;
