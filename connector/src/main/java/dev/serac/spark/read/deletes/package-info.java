/** Loads position deletes, deletion vectors and equality deletes, and applies them to batches. */
package dev.serac.spark.read.deletes;
