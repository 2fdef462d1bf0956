/**
 * DELETE, UPDATE and MERGE. Spark hands over the changed rows by file and position; a task masks
 * them or replaces the file.
 */
package dev.serac.spark.rowlevel;
