/** How the specification maps types to Avro, for manifests and data files alike. */
package dev.serac.format.avro;
