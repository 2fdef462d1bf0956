/** How a table's schema, properties and metrics map to Parquet files. */
package dev.serac.parquet;
