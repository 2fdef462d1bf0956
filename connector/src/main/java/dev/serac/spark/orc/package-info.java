/** Data and delete files in ORC, to and from Spark's rows. */
package dev.serac.spark.orc;
