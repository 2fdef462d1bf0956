/** The procedure {@code verify_table}: whether every file that a table refers to is whole. */
package dev.serac.procedures.verify;
