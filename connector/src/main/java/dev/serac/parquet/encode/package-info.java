/** Writes Parquet files: rows into pages, pages into chunks, and the indexes and footer. */
package dev.serac.parquet.encode;
