/** Changes to a table as values, their conflict checks, and the one loop that commits them. */
package dev.serac.commit;
