package dev.serac.procedures.erase;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.serac.catalog.Table;
import dev.serac.commit.Fence;
import dev.serac.commit.MetadataChange;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.properties.TableProperties;
import dev.serac.procedures.Call;
import dev.serac.procedures.orphans.KnownFiles;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Deletes what the pending erasures of a table left unused, and the orphans that could hold the
 * rows. It may stop at any point and be run again.
 */
record Purge(Call call, OpenTable table, List<String> folders, Orphans orphans) {
  private static final String LOG_LENGTH = TableProperties.METADATA_PREVIOUS_VERSIONS_MAX.key();

  /** The table's own value of {@link #LOG_LENGTH}, or empty, while that is turned down. */
  private static final String SAVED_LOG_LENGTH = Fence.PROPERTY_PREFIX + "previous-versions-max";

  /** Returns how many files it deleted. */
  long run() {
    List<Journal> journals = Journal.pendingIn(table.metadata());
    Set<String> doomed = new HashSet<>();
    journals.forEach(journal -> doomed.addAll(journal.read(table.storage())));

    // In this order: a write with a file in the listing has either landed by the fence, and is
    // seen after it, or is refused.
    List<String> suspects = orphans.suspects(unaccounted(doomed));
    // The next commit leaves an uncommitted metadata file without its base, fence or no fence.
    boolean fences = suspects.stream().anyMatch(file -> !isMetadataFile(file));
    Table fenced = commit(base -> cutLog(base, fences));
    doomed.addAll(suspects);
    doomed.retainAll(unusedBy(fenced, doomed));

    delete(doomed);
    folders.forEach(table.storage()::removeEmptyFolders);
    // A journal has the paths too, and so the values of partitions.
    delete(Lists.transform(journals, Journal::location));
    commit(base -> finish(base, journals));
    return doomed.size();
  }

  /** The files in the table's folders that neither it nor a journal has. */
  private List<Storage.Entry> unaccounted(Set<String> doomed) {
    KnownFiles known = knownTo(table.committer().latest());
    List<Storage.Entry> others =
        call.step(
            "listing the files of " + table, () -> known.othersIn(call, table.storage(), folders));
    Set<String> journaled = doomed.stream().map(KnownFiles::pathOf).collect(Collectors.toSet());
    // Writes that landed during the listing account for their files too.
    Set<String> unused =
        unusedBy(table.committer().latest(), Lists.transform(others, Storage.Entry::location));
    return others.stream()
        .filter(file -> unused.contains(file.location()))
        .filter(file -> !journaled.contains(KnownFiles.pathOf(file.location())))
        .toList();
  }

  private Set<String> unusedBy(Table version, Collection<String> files) {
    SetMultimap<String, String> byPath = HashMultimap.create();
    files.forEach(file -> byPath.put(KnownFiles.pathOf(file), file));
    knownTo(version).all().map(KnownFiles::pathOf).forEach(byPath::removeAll);
    return new HashSet<>(byPath.values());
  }

  private KnownFiles knownTo(Table version) {
    if (!Objects.equals(version.metadata().tableUuid(), table.metadata().tableUuid())) {
      throw EraseErrors.replaced(version);
    }
    return KnownFiles.of(version);
  }

  private void delete(Collection<String> files) {
    List<String> left =
        call.step(
            "deleting " + files.size() + " files of " + table, () -> table.storage().delete(files));
    if (!left.isEmpty()) {
      throw EraseErrors.notDeleted(table.table(), left);
    }
  }

  private Table commit(MetadataChange change) {
    return call.commit(table, change).after();
  }

  /**
   * Earlier metadata files have the dropped snapshots' summaries. No update takes them out of the
   * metadata log, but every catalog heeds the log's length.
   */
  private static List<Update> cutLog(TableMetadata base, boolean fences) {
    Map<String, String> properties = new HashMap<>(Map.of(LOG_LENGTH, "1"));
    if (!base.properties().containsKey(SAVED_LOG_LENGTH)) {
      properties.put(SAVED_LOG_LENGTH, base.properties().getOrDefault(LOG_LENGTH, ""));
    }
    Update cut = new Update.SetProperties(properties);
    return fences ? List.of(cut, Fence.raise()) : List.of(cut);
  }

  private static List<Update> finish(TableMetadata base, List<Journal> journals) {
    List<String> removals = new ArrayList<>(Lists.transform(journals, Journal::property));
    removals.add(SAVED_LOG_LENGTH);
    String saved = base.properties().get(SAVED_LOG_LENGTH);
    List<Update> updates = new ArrayList<>();
    if (saved != null && saved.isEmpty()) {
      removals.add(LOG_LENGTH);
    } else if (saved != null) {
      updates.add(new Update.SetProperties(Map.of(LOG_LENGTH, saved)));
    }
    updates.add(new Update.RemoveProperties(removals));
    return updates;
  }

  private static boolean isMetadataFile(String file) {
    return file.endsWith(".metadata.json") || file.endsWith(".metadata.json.gz");
  }
}
