package dev.serac.procedures;

import java.util.List;
import org.apache.spark.sql.types.StructType;

/** One CALL. An instance has no state, and serves every catalog and thread. */
public interface Procedure {
  Signature signature();

  /** Whether all that it does is commit to an open table, which a transaction can undo. */
  default boolean fitsInTransaction() {
    return false;
  }

  /** Does the work, and returns rows that fit the signature's result. */
  List<ResultRow> run(Call call);

  /**
   * What users see of a procedure.
   *
   * @param parameters in the order of positional arguments, the required ones first
   */
  record Signature(
      String name, String description, List<Parameter<?>> parameters, StructType result) {
    public Signature {
      parameters = List.copyOf(parameters);
    }

    /** With the result's columns written as in CREATE TABLE. */
    public Signature(
        String name, String description, List<Parameter<?>> parameters, String resultColumns) {
      this(name, description, parameters, StructType.fromDDL(resultColumns));
    }
  }
}
