package dev.serac.commit.evolve;

/** Whether two names that differ only in letter case are the same name. */
public enum NameCase {
  SENSITIVE,
  INSENSITIVE;

  public boolean same(String one, String other) {
    return this == SENSITIVE ? one.equals(other) : one.equalsIgnoreCase(other);
  }
}
