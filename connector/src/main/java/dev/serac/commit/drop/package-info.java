/**
 * Drops tables so that a slip can be undone, and deletes files only where no other table needs
 * them.
 */
package dev.serac.commit.drop;
