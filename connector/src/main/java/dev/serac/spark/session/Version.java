package dev.serac.spark.session;

import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import java.util.Optional;

/** Which state of a table a statement asked for. */
public sealed interface Version {
  Version MAIN = new Branch(SnapshotRef.MAIN);

  /** Empty for a table that has no rows yet. */
  Optional<Snapshot> snapshot(TableMetadata metadata);

  Schema schema(TableMetadata metadata);

  /**
   * The head of a branch, with today's schema. A branch that the first write will create, such as
   * an audit branch, shows {@code main} until then.
   */
  record Branch(String name) implements Version {
    @Override
    public Optional<Snapshot> snapshot(TableMetadata metadata) {
      return metadata.head(name).or(metadata::currentSnapshot);
    }

    @Override
    public Schema schema(TableMetadata metadata) {
      return metadata.schema();
    }
  }

  /** A snapshot chosen by id, time or tag, with the schema of its day. It cannot be written. */
  record Pinned(Snapshot pinned) implements Version {
    @Override
    public Optional<Snapshot> snapshot(TableMetadata metadata) {
      return Optional.of(pinned);
    }

    @Override
    public Schema schema(TableMetadata metadata) {
      return metadata.schemaOf(pinned);
    }
  }
}
