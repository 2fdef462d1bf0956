/** Aggregates that cost more than the scan beneath them. */
package dev.serac.extensions.aggregate;
