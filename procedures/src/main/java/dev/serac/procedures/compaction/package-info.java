/** Rewrites data files into fewer or better ordered ones, without changing a row. */
package dev.serac.procedures.compaction;
