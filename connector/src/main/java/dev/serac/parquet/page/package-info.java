/** Parquet pages and column chunks as bytes, and the way between them and column buffers. */
package dev.serac.parquet.page;
