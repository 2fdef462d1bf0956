/** Rules that make DELETE, UPDATE and MERGE read less, and run them again after a lost race. */
package dev.serac.extensions.rowlevel;
