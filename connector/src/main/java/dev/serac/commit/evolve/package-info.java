/**
 * Changes to what a table is rather than to what it holds: schema, partitioning, order, properties.
 */
package dev.serac.commit.evolve;
