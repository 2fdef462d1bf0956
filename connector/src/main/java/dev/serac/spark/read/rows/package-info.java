/** What ORC and Avro share, as the formats that are read a row at a time. */
package dev.serac.spark.read.rows;
