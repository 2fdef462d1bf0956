/** Reads Avro files by field id. */
package dev.serac.spark.read.avro;
