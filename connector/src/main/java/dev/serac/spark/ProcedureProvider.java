package dev.serac.spark;

import java.util.List;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;

/** A source of procedures for {@code CALL catalog.system.name}, found through ServiceLoader. */
public interface ProcedureProvider {
  /** Procedures with lower-case names, which act on the tables of this catalog. */
  List<UnboundProcedure> proceduresOf(SeracCatalog catalog);
}
