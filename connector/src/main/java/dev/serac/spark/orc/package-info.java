/** Writes data and delete files in ORC. */
package dev.serac.spark.orc;
