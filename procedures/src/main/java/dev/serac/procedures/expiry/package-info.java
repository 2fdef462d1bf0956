/** Expires snapshots, and deletes the files that only they needed. */
package dev.serac.procedures.expiry;
