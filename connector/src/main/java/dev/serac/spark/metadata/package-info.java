/** The tables that describe a table, such as {@code t.files} and {@code t.snapshots}. */
package dev.serac.spark.metadata;
