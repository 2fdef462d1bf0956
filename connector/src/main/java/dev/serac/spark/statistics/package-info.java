/** Computes the statistics that optimizers use, and stores them in Puffin files. */
package dev.serac.spark.statistics;
