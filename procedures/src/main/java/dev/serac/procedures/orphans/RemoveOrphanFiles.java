package dev.serac.procedures.orphans;

import dev.serac.format.properties.ValueType;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.procedures.orphans.OrphanSweep.Mismatch;
import dev.serac.spark.session.OpenTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;

public final class RemoveOrphanFiles implements Procedure {
  private static final Duration DEFAULT_AGE = Duration.ofDays(3);

  /** A day, less the moment between working out a time and passing it. */
  private static final Duration LEAST_AGE = Duration.ofHours(24).minusMinutes(1);

  private static final int STREAMED_ROWS = 20_000;

  private static final Parameter<Instant> OLDER_THAN = Parameter.timestamp("older_than");
  private static final Parameter<String> LOCATION = Parameter.text("location");
  private static final Parameter<Integer> MAX_CONCURRENT_DELETES =
      Parameter.integer("max_concurrent_deletes");
  private static final Parameter<String> FILE_LIST_VIEW = Parameter.text("file_list_view");
  private static final Parameter<Map<String, String>> EQUAL_SCHEMES =
      Parameter.textMap("equal_schemes");
  private static final Parameter<Map<String, String>> EQUAL_AUTHORITIES =
      Parameter.textMap("equal_authorities");
  private static final Parameter<String> MISMATCH_MODE = Parameter.text("prefix_mismatch_mode");
  private static final Parameter<Boolean> STREAM_RESULTS = Parameter.flag("stream_results");

  /** Accepted, and not needed: an object store is always listed by prefix. */
  private static final Parameter<Boolean> PREFIX_LISTING = Parameter.flag("prefix_listing");

  private static final Signature SIGNATURE =
      new Signature(
          "remove_orphan_files",
          "Deletes old files in a table's folder that the table does not refer to.",
          List.of(
              Parameter.TABLE,
              OLDER_THAN,
              LOCATION,
              Parameter.DRY_RUN,
              MAX_CONCURRENT_DELETES,
              FILE_LIST_VIEW,
              EQUAL_SCHEMES,
              EQUAL_AUTHORITIES,
              MISMATCH_MODE,
              PREFIX_LISTING,
              STREAM_RESULTS),
          "orphan_file_location STRING");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    Instant now = Instant.now();
    Instant olderThan = call.find(OLDER_THAN).orElse(now.minus(DEFAULT_AGE));
    if (olderThan.isAfter(now.minus(LEAST_AGE))) {
      throw OrphanErrors.tooYoung(olderThan);
    }
    OpenTable table = call.openTable();
    String folder = call.find(LOCATION).map(String::strip).orElse(table.metadata().location());
    if (folder.isEmpty()) {
      throw call.invalid("location is empty. Leave it out to sweep the table's whole folder.");
    }
    PathMatching matching =
        PathMatching.of(
            call.find(EQUAL_SCHEMES).orElse(Map.of()),
            call.find(EQUAL_AUTHORITIES).orElse(Map.of()));
    Mismatch mismatch =
        call.find(MISMATCH_MODE)
            .map(text -> ValueType.oneOf(Mismatch.values()).parse(MISMATCH_MODE.name(), text))
            .orElse(Mismatch.ERROR);
    OrphanSweep sweep =
        new OrphanSweep(
            call, table, matching, mismatch, call.findPositive(MAX_CONCURRENT_DELETES).orElse(1));
    sweep.requireOwn(folder);
    JavaRDD<String> candidates =
        call.find(FILE_LIST_VIEW)
            .map(view -> Candidates.inView(call, view, folder, olderThan, matching))
            .orElseGet(() -> Candidates.listed(call, table.storage(), List.of(folder), olderThan));
    int mostRows = call.find(STREAM_RESULTS).orElse(false) ? STREAMED_ROWS : Integer.MAX_VALUE;
    List<String> shown = new ArrayList<>();
    sweep.remove(
        candidates,
        file -> {
          if (shown.size() < mostRows) {
            shown.add(file);
          }
        });
    return shown.stream().sorted().map(file -> ResultRow.of(file)).toList();
  }
}
