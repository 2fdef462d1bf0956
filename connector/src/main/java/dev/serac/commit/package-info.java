/** Changes to a table as values, and the one loop that commits them. */
package dev.serac.commit;
