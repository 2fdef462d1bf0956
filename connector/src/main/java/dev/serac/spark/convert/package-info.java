/** Translates types, values, transforms and filters between the table format and Spark. */
package dev.serac.spark.convert;
