/** What ORC and Avro share, as the formats that are read and written a row at a time. */
package dev.serac.spark.rows;
