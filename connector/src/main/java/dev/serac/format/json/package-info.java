/** The JSON forms of table metadata, view metadata and their parts. */
package dev.serac.format.json;
