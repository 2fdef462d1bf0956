/** Data and delete files in Avro, to and from Spark's rows. */
package dev.serac.spark.avro;
