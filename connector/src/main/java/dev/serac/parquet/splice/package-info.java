/** Makes new Parquet files from old ones, copying as bytes the pages that need not change. */
package dev.serac.parquet.splice;
