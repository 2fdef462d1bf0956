package dev.serac.commit;

/** Something that can be committed to a table. */
public interface Change {}
