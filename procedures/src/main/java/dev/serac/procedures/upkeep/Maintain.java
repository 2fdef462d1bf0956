package dev.serac.procedures.upkeep;

import dev.serac.commit.upkeep.FileSurvey;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.util.List;
import java.util.Optional;

public final class Maintain implements Procedure {
  /** Files can come out smaller than planned, and then want merging once more. */
  private static final int MAX_PASSES = 4;

  private static final Signature SIGNATURE =
      new Signature(
          "maintain",
          "Does what the table's health advises about files, manifests and snapshots.",
          List.of(Parameter.TABLE, Parameter.DRY_RUN),
          "step STRING NOT NULL, status STRING NOT NULL, details STRING");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    Steps steps = new Steps(call, call.openTable());
    // Each step leaves work for the next: files for manifests, and both for expiry.
    return List.of(
        row(
            call,
            "rewrite_data_files",
            steps.rewriteFiles(FileSurvey::runs, call.isDryRun() ? 1 : MAX_PASSES)),
        row(call, "remove_dangling_deletes", steps.dropDanglingDeletes()),
        row(call, "rewrite_manifests", steps.mergeManifests()),
        expire(call, steps));
  }

  private static ResultRow expire(Call call, Steps steps) {
    try {
      return row(call, "expire_snapshots", steps.expireSnapshots(1));
    } catch (SeracException refusal) {
      if (refusal.code() != ErrorCode.UNSAFE) {
        throw refusal;
      }
      return ResultRow.of("expire_snapshots", "refused", refusal.getMessage());
    }
  }

  private static ResultRow row(Call call, String step, Optional<String> details) {
    String status = call.isDryRun() ? "planned" : "done";
    return ResultRow.of(step, details.isPresent() ? status : "nothing to do", details.orElse(null));
  }
}
