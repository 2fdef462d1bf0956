/**
 * Finds the columns, row groups and pages of a Parquet file that a read needs, and fetches them.
 */
package dev.serac.parquet.select;
