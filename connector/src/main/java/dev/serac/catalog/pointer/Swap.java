package dev.serac.catalog.pointer;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.catalog.View;
import dev.serac.error.SeracException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pointer's move from one metadata file to the next. Without a base, the name must be free. */
public sealed interface Swap {
  ObjectKind kind();

  TableName name();

  /** Null if the name must be free. */
  @Nullable String expected();

  String next();

  /** False if the swap only asserts where the pointer is. */
  default boolean moves() {
    return !next().equals(expected());
  }

  /** For when the pointer was not where it had to be. */
  default SeracException refusal() {
    return expected() == null ? kind().nameTaken(name()) : CatalogErrors.rejected(name());
  }

  record OfTable(@Nullable Table base, Table table) implements Swap {
    @Override
    public ObjectKind kind() {
      return ObjectKind.TABLE;
    }

    @Override
    public TableName name() {
      return table.name();
    }

    @Override
    public @Nullable String expected() {
      return base == null ? null : base.metadataLocation();
    }

    @Override
    public String next() {
      return Objects.requireNonNull(table.metadataLocation());
    }
  }

  record OfView(@Nullable View base, View view) implements Swap {
    @Override
    public ObjectKind kind() {
      return ObjectKind.VIEW;
    }

    @Override
    public TableName name() {
      return view.name();
    }

    @Override
    public @Nullable String expected() {
      return base == null ? null : base.metadataLocation();
    }

    @Override
    public String next() {
      return view.metadataLocation();
    }
  }
}
