package dev.serac.commit.evolve;

/** One key of a write order, before its column is looked up. */
public record SortKey(Term term, boolean descending, boolean nullsFirst) {}
