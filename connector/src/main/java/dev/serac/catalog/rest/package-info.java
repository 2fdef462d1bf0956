/** The client of the Iceberg REST catalog protocol. */
package dev.serac.catalog.rest;
