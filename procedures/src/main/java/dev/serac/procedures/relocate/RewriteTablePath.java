package dev.serac.procedures.relocate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.PartitionStatisticsFile;
import dev.serac.format.StatisticsFile;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Locations;
import dev.serac.storage.OutputFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

public final class RewriteTablePath implements Procedure {
  private static final String NO_FILE_LIST = "N/A";

  private static final Parameter<String> SOURCE_PREFIX = Parameter.text("source_prefix").required();
  private static final Parameter<String> TARGET_PREFIX = Parameter.text("target_prefix").required();
  private static final Parameter<String> START_VERSION = Parameter.text("start_version");
  private static final Parameter<String> END_VERSION = Parameter.text("end_version");
  private static final Parameter<String> STAGING_LOCATION = Parameter.text("staging_location");
  private static final Parameter<Boolean> CREATE_FILE_LIST = Parameter.flag("create_file_list");

  private static final Signature SIGNATURE =
      new Signature(
          "rewrite_table_path",
          "Stages a table's metadata with another path prefix, and lists the files to copy there.",
          List.of(
              Parameter.TABLE,
              SOURCE_PREFIX,
              TARGET_PREFIX,
              START_VERSION,
              END_VERSION,
              STAGING_LOCATION,
              CREATE_FILE_LIST,
              Parameter.DRY_RUN),
          """
          latest_version STRING, file_list_location STRING,
          rewritten_manifest_file_paths_count INT, rewritten_delete_file_paths_count INT\
          """);

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable current = call.openTable();
    Move move = move(call, current);
    List<String> versions = new ArrayList<>();
    current.metadata().metadataLog().forEach(entry -> versions.add(entry.location()));
    versions.add(Objects.requireNonNull(current.table().metadataLocation()));
    int start = placeOf(call, START_VERSION, versions).orElse(-1);
    int end = placeOf(call, END_VERSION, versions).orElse(versions.size() - 1);
    if (start > end) {
      throw call.invalid("start_version is later than end_version. Swap them.");
    }
    String last = versions.get(end);
    OpenTable table =
        current.with(new Table(current.table().name(), last, read(move, last), current.storage()));
    move.target(table.metadata().location());
    Copied copied = start < 0 ? Copied.NOTHING : Copied.upTo(read(move, versions.get(start)));
    return call.step(
        "staging the metadata of " + table,
        () -> {
          Relocation relocation = new Relocation(call, table, move, copied);
          String fileList = NO_FILE_LIST;
          if (!call.isDryRun()) {
            relocation.stage();
            List<String> staged = stageVersions(move, versions.subList(start + 1, end + 1));
            if (call.find(CREATE_FILE_LIST).orElse(true)) {
              fileList = writeFileList(move, staged, relocation, table.metadata());
            }
          }
          return List.of(
              ResultRow.of(
                  Locations.name(last),
                  fileList,
                  relocation.stagedManifests().size(),
                  relocation.stagedDeletes().size()));
        });
  }

  private static Move move(Call call, OpenTable table) {
    String source = Locations.trim(call.get(SOURCE_PREFIX).strip());
    String target = Locations.trim(call.get(TARGET_PREFIX).strip());
    String staging =
        call.find(STAGING_LOCATION)
            .map(String::strip)
            .orElse(
                Locations.join(
                    table.metadata().metadataFolder(), "copy-table-staging-" + UUID.randomUUID()));
    if (source.isEmpty() || target.isEmpty() || staging.isEmpty()) {
      throw call.invalid(
          "source_prefix, target_prefix and staging_location cannot be empty. Give each a folder.");
    }
    if (source.equals(target)) {
      throw call.invalid(
          "the source prefix cannot be the same as the target prefix, %s. Give another target_prefix."
              .formatted(source));
    }
    if (Locations.normalise(source).equals(Locations.normalise(staging))) {
      throw call.invalid(
          "staging in the source prefix %s would replace the table's own files. Give another staging_location."
              .formatted(source));
    }
    return new Move(table.storage(), source, target, staging);
  }

  private static Optional<Integer> placeOf(
      Call call, Parameter<String> parameter, List<String> versions) {
    return call.find(parameter)
        .map(
            given -> {
              int place =
                  versions.stream()
                      .map(Locations::name)
                      .toList()
                      .indexOf(Locations.name(given.strip()));
              if (place < 0) {
                throw call.invalid(
                    "cannot find the %s %s in the table's metadata log. Choose a file from its metadata_log_entries."
                        .formatted(parameter.name(), given));
              }
              return place;
            });
  }

  /** Returns those that were staged: a writer may have removed old metadata files. */
  private static List<String> stageVersions(Move move, List<String> versions) {
    List<String> staged = new ArrayList<>();
    for (String version : versions) {
      TableMetadata metadata;
      try {
        metadata = read(move, version);
      } catch (SeracException e) {
        if (e.code() != ErrorCode.FILE_NOT_FOUND
            || version.equals(versions.get(versions.size() - 1))) {
          throw e;
        }
        continue;
      }
      move.stage(version, TableMetadataJson.write(version, MovedMetadata.of(metadata, move)));
      staged.add(version);
    }
    return staged;
  }

  private static TableMetadata read(Move move, String version) {
    return TableMetadataJson.read(version, move.storage().readAll(version));
  }

  private static String writeFileList(
      Move move, List<String> versions, Relocation relocation, TableMetadata table) {
    OutputFile out = move.create(Locations.join(move.staging(), "file-list"));
    try {
      Stream.of(
              versions,
              relocation.stagedLists(),
              relocation.stagedManifests(),
              relocation.stagedDeletes())
          .flatMap(List::stream)
          .forEach(file -> writeLine(out, move.staged(file), move.target(file)));
      Iterator<String> statistics =
          Stream.concat(
                  table.statistics().stream().map(StatisticsFile::location),
                  table.partitionStatistics().stream().map(PartitionStatisticsFile::location))
              .iterator();
      Iterators.concat(statistics, relocation.unchangedFiles())
          .forEachRemaining(file -> writeLine(out, file, move.target(file)));
      out.close();
      return out.location();
    } catch (RuntimeException e) {
      out.abort();
      throw e;
    }
  }

  private static void writeLine(OutputFile out, String from, String to) {
    byte[] line =
        (StringEscapeUtils.escapeCsv(from) + "," + StringEscapeUtils.escapeCsv(to) + "\n")
            .getBytes(UTF_8);
    out.write(line, 0, line.length);
  }
}
