package dev.serac.procedures.manifests;

import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import java.util.List;

public final class RewriteManifests implements Procedure {
  /** Accepted, and not needed: each entry is decoded in full only once. */
  private static final Parameter<Boolean> USE_CACHING = Parameter.flag("use_caching");

  private static final Parameter<Integer> SPEC_ID = Parameter.integer("spec_id");
  private static final Parameter<List<String>> SORT_BY = Parameter.text("sort_by").array();

  private static final Signature SIGNATURE =
      new Signature(
          "rewrite_manifests",
          "Gathers the manifests of a partition spec into few, clustered by partition.",
          List.of(Parameter.TABLE, USE_CACHING, SPEC_ID, SORT_BY, Parameter.DRY_RUN),
          "rewritten_manifests_count INT, added_manifests_count INT");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable table = call.openTable();
    int specId = call.find(SPEC_ID).orElse(table.metadata().defaultSpecId());
    if (!table.metadata().specs().containsKey(specId)) {
      throw call.invalid(
          "invalid spec id %d: %s has the partition specs %s. Choose one of those."
              .formatted(specId, table, table.metadata().specs().keySet()));
    }
    ManifestRewrite.Result result =
        new ManifestRewrite(call, specId, call.find(SORT_BY).orElse(List.of())).run(table);
    return List.of(ResultRow.of(result.rewritten(), result.added()));
  }
}
