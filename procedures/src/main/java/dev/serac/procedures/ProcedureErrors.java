package dev.serac.procedures;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.error.Spelling;
import java.util.List;

final class ProcedureErrors {
  private ProcedureErrors() {}

  static SeracException invalid(String procedure, String problem) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT, "Cannot run " + procedure + ": " + problem);
  }

  static SeracException isNull(String procedure, String parameter) {
    return invalid(procedure, "the argument " + parameter + " is NULL. Give it a value.");
  }

  static SeracException nullInside(String parameter) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "The argument " + parameter + " cannot hold a NULL. Leave that element out.");
  }

  static SeracException emptyName(String parameter) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot handle an empty identifier for the argument "
            + parameter
            + ". Give a name, such as 'db.events'.");
  }

  static SeracException otherCatalog(
      String procedure, String catalog, String table, String itsCatalog) {
    return invalid(
        procedure,
        "it was called in catalog %s, but %s is a table in catalog %s. Call %s.system.%s instead."
            .formatted(catalog, table, itsCatalog, itsCatalog, procedure));
  }

  static SeracException unknownOption(String procedure, String key, List<String> known) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot use the option '%s': it is not supported by this call of %s.%s"
            .formatted(key, procedure, Spelling.didYouMean(key, known)));
  }

  static SeracException repeatedOption(String key) {
    return new SeracException(
        ErrorCode.INVALID_SETTING, "The option " + key + " is given twice. Keep one of them.");
  }
}
