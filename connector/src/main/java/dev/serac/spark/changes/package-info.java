/** The {@code changes} table: the rows that each commit inserted and deleted. */
package dev.serac.spark.changes;
