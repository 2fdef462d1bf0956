/** Does what the table {@code health} advises: all of it on a call, or a share after each write. */
package dev.serac.procedures.upkeep;
