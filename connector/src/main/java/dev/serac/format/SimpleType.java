package dev.serac.format;

import java.io.Serializable;
import java.util.Locale;

/** A type without parameters. Its only instances are the constants of {@link Type}. */
record SimpleType(Kind kind) implements Type {
  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  // A thread that loaded this class directly could deadlock with one that is loading Type, as each
  // class needs the other. So deserializing goes through Type, like every other use.
  Object writeReplace() {
    return new Token(kind);
  }

  private record Token(Kind kind) implements Serializable {
    Object readResolve() {
      return Type.SIMPLE.stream().filter(type -> type.kind() == kind).findFirst().orElseThrow();
    }
  }
}
