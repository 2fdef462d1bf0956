package dev.serac.commit.evolve;

import dev.serac.format.Transform;
import java.util.List;

/** A transform of a column that is given by the names on the path to it. */
public record Term(List<String> column, Transform transform) {
  public Term {
    column = List.copyOf(column);
  }

  public static Term identity(List<String> column) {
    return new Term(column, Transform.IDENTITY);
  }

  @Override
  public String toString() {
    String name = String.join(".", column);
    return transform == Transform.IDENTITY ? name : transform + "(" + name + ")";
  }
}
