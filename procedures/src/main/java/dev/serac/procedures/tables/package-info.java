/** Procedures that bring a table into the catalog. */
package dev.serac.procedures.tables;
