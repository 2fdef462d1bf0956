package dev.serac.commit.evolve;

import org.jspecify.annotations.Nullable;

/**
 * A partition field, before its column is looked up.
 *
 * @param name null for the name that other engines would give it
 */
public record PartitionTerm(Term term, @Nullable String name) {}
