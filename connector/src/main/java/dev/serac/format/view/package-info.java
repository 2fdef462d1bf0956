/** The Iceberg view format as values. */
package dev.serac.format.view;
