package dev.serac.spark.read.filter;

import dev.serac.expression.Expression;
import dev.serac.spark.session.Serialized;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A filter for a broadcast: however large, each executor receives and compiles it once. */
public final class SharedFilter implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Serialized<Expression> filter;
  private transient @Nullable RowFilter compiled;

  public SharedFilter(Expression filter) {
    this.filter = new Serialized<>(filter);
  }

  public synchronized RowFilter compiled() {
    if (compiled == null) {
      compiled = RowFilter.compile(filter.value());
    }
    return compiled;
  }
}
