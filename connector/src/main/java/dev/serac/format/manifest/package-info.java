/** Manifests and manifest lists of formats 1 to 3, between Avro bytes and values. */
package dev.serac.format.manifest;
