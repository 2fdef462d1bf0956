/** The levels and values of one Parquet leaf column, held in arrays between rows and pages. */
package dev.serac.parquet.column;
