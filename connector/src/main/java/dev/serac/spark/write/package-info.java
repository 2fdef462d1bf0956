/** Appends and overwrites as Spark asks for them: their options, their layout and their commit. */
package dev.serac.spark.write;
