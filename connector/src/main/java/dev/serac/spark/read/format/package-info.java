/** Chooses the reader for a file by its format. */
package dev.serac.spark.read.format;
