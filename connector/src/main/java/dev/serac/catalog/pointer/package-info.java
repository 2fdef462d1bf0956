/** Catalogs that write metadata files themselves, and commit by swapping a pointer to them. */
package dev.serac.catalog.pointer;
