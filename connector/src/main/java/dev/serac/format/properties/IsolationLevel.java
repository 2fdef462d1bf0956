package dev.serac.format.properties;

/** Whether rows that others add during a statement conflict with it: only when serializable. */
public enum IsolationLevel {
  SERIALIZABLE,
  SNAPSHOT
}
