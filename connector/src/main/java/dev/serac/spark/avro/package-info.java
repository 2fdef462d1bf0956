/** Writes data and delete files in Avro. */
package dev.serac.spark.avro;
