package dev.serac.extensions.views;

import static dev.serac.extensions.plan.Plans.seq;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.extensions.plan.Catalyst;
import dev.serac.spark.view.SeracView;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.errors.QueryCompilationErrors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import scala.collection.immutable.Seq;

/**
 * Where Spark has an error for its own views, that is thrown, although Java takes it as checked.
 */
final class ViewErrors {
  private static final String REDEFINE = " Define it anew with CREATE OR REPLACE VIEW.";

  private ViewErrors() {}

  static RuntimeException notATable(ViewName name, String operation, LogicalPlan statement) {
    return ExceptionUtils.asRuntimeException(
        QueryCompilationErrors.expectTableNotViewError(
            name.scalaParts(), operation, false, statement));
  }

  static RuntimeException wrongArity(ViewName name, List<String> aliases, LogicalPlan query) {
    Seq<String> expected = seq(aliases);
    return ExceptionUtils.asRuntimeException(
        aliases.size() < query.output().size()
            ? QueryCompilationErrors.cannotCreateViewTooManyColumnsError(
                Catalyst.viewName(name.tableIdentifier()), expected, query)
            : QueryCompilationErrors.cannotCreateViewNotEnoughColumnsError(
                Catalyst.viewName(name.tableIdentifier()), expected, query));
  }

  static SeracException unsupported(ViewName name, String clause) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "%s is not supported for view %s: the Iceberg view format cannot keep it. Leave it out."
            .formatted(clause, name));
  }

  static SeracException recursive(ViewName name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Recursive cycle in view detected: the query reads %s itself. Give the new view another name."
            .formatted(name));
  }

  static SeracException propertyNotSet(ViewName name, String key) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot remove property that is not set: '%s' of view %s. Check the key, or add IF EXISTS."
            .formatted(key, name));
  }

  static SeracException otherCatalog(ViewName name, String catalog) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot move view between catalogs, from %s to %s. Create it there instead."
            .formatted(name, catalog));
  }

  static SeracException noSuchColumn(ViewName name, String column) {
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "View %s has no column %s. SHOW COLUMNS lists those that it has.".formatted(name, column));
  }

  static SeracException unparsable(SeracView view, ParseException cause) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Spark cannot parse the SQL of view %s, which may be in another engine's dialect.%s %s"
            .formatted(view.name(), REDEFINE, cause.getMessage()),
        cause);
  }

  static SeracException columnGone(SeracView view, String column) {
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Cannot read view %s: its query no longer has the column %s.%s"
            .formatted(view.name(), column, REDEFINE));
  }

  static SeracException columnCountChanged(SeracView view, int count) {
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Cannot read view %s: it has %d columns, but its query now has %d.%s"
            .formatted(view.name(), view.schema().size(), count, REDEFINE));
  }

  static SeracException typeChanged(SeracView view, StructField column, DataType actual) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "Cannot read view %s: cannot up cast its column %s from %s, as the query now has it, to %s.%s"
            .formatted(
                view.name(), column.name(), actual.sql(), column.dataType().sql(), REDEFINE));
  }
}
