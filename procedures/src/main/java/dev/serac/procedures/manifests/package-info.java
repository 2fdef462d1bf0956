/** The procedure {@code rewrite_manifests}. */
package dev.serac.procedures.manifests;
