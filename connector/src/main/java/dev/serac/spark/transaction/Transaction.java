package dev.serac.spark.transaction;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.commit.Change;
import dev.serac.commit.Proposal;
import dev.serac.commit.Staging;
import dev.serac.commit.TableCommitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Pins each table at its first use, and stages every change to it. It is serializable because it
 * commits only if none of those tables has moved, be it written or only read.
 */
public final class Transaction {
  private record Key(String catalogName, TableName name) {
    static Key of(Catalog catalog, TableName name) {
      return new Key(catalog.name(), catalog.canonical(name));
    }
  }

  /** What a commit changed. */
  public record Landed(String catalogName, Table table) {}

  private final Map<Key, Member> members = new LinkedHashMap<>();
  private @Nullable String writtenCatalog;
  private boolean ended;

  Transaction() {}

  /** The way to a table as this transaction sees it. */
  public synchronized Optional<TableCommitter> use(Catalog catalog, TableName name) {
    Key key = Key.of(catalog, name);
    Optional<Table> pinned = members.containsKey(key) ? Optional.empty() : catalog.findTable(name);
    if (pinned.isPresent()) {
      if (catalog.name().equals(writtenCatalog)) {
        requireRoom(catalog, key);
      }
      Staging staging = Staging.replace(catalog, pinned.get(), unmoved(pinned.get()));
      members.put(key, new Member(catalog, key, staging));
    }
    return Optional.ofNullable(members.get(key));
  }

  public synchronized boolean uses(Catalog catalog, TableName name) {
    return members.containsKey(Key.of(catalog, name));
  }

  /** Takes over a new table, which others will see with the rest of the transaction. */
  public synchronized TableCommitter create(Catalog catalog, Staging table) {
    Key key = Key.of(catalog, table.latest().name());
    beforeWriting(catalog, key);
    Member member = new Member(catalog, key, table);
    members.put(key, member);
    return member;
  }

  public static boolean owns(TableCommitter committer) {
    return committer instanceof Member;
  }

  /** Publishes all changes, or none. Tables of other catalogs were only read, and go unchecked. */
  public synchronized List<Landed> commit() {
    String catalogName = writtenCatalog;
    try {
      if (catalogName == null) {
        return List.of();
      }
      List<Staging> stagings =
          members.values().stream()
              .filter(member -> member.key.catalogName().equals(catalogName))
              .map(member -> member.staging)
              .toList();
      return Staging.publishAll(stagings).stream().map(t -> new Landed(catalogName, t)).toList();
    } finally {
      rollBack();
    }
  }

  /** Deletes what was staged, unless an attempt was made to publish it. */
  public synchronized void rollBack() {
    ended = true;
    members.values().forEach(member -> member.staging.abort());
  }

  private static Change unmoved(Table pinned) {
    return (base, workspace) -> {
      if (!Objects.equals(base.metadataLocation(), pinned.metadataLocation())) {
        throw TransactionErrors.conflict(pinned);
      }
      return Proposal.of(List.of());
    };
  }

  private synchronized void beforeWriting(Catalog catalog, Key key) {
    if (ended) {
      throw TransactionErrors.ended(key.name());
    }
    if (writtenCatalog != null && !writtenCatalog.equals(key.catalogName())) {
      throw TransactionErrors.secondCatalog(key.name(), writtenCatalog, key.catalogName());
    }
    requireRoom(catalog, key);
    writtenCatalog = key.catalogName();
  }

  /** A table that was only read counts too, as the commit must check it in the same step. */
  private void requireRoom(Catalog catalog, Key key) {
    for (Key other : members.keySet()) {
      if (other.catalogName().equals(key.catalogName())
          && !other.equals(key)
          && !catalog.commitsSeveralTables()) {
        throw TransactionErrors.secondTable(catalog.name(), key.name(), other.name());
      }
    }
  }

  private final class Member implements TableCommitter {
    private final Catalog catalog;
    private final Key key;
    private final Staging staging;

    Member(Catalog catalog, Key key, Staging staging) {
      this.catalog = catalog;
      this.key = key;
      this.staging = staging;
    }

    @Override
    public Table latest() {
      return staging.latest();
    }

    @Override
    public Table commit(Table base, Change change) {
      try {
        beforeWriting(catalog, key);
      } catch (RuntimeException refusal) {
        base.storage().delete(change.ownedFiles());
        throw refusal;
      }
      return staging.commit(base, change);
    }
  }
}
