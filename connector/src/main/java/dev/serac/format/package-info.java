/** The Iceberg table specification as immutable values. Nothing here does I/O. */
package dev.serac.format;
