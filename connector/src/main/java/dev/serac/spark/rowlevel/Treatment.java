package dev.serac.spark.rowlevel;

import dev.serac.format.properties.Property;
import dev.serac.format.properties.RowLevelMode;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.session.OpenTable;
import java.util.Map;
import org.apache.spark.sql.connector.write.RowLevelOperation.Command;

/** What happens to a file that has a changed row. */
enum Treatment {
  REPLACE,
  MASK,
  /** Masked, unless that would leave too much of it dead. */
  ADAPTIVE;

  static Treatment of(OpenTable table, Command command) {
    Map<String, String> properties = table.metadata().properties();
    Property<RowLevelMode> mode =
        switch (command) {
          case DELETE -> TableProperties.DELETE_MODE;
          case UPDATE -> TableProperties.UPDATE_MODE;
          case MERGE -> TableProperties.MERGE_MODE;
        };
    boolean canMask = table.metadata().formatVersion() > 1;
    if (TableProperties.ADAPTIVE_ROW_LEVEL.in(properties)) {
      return canMask ? ADAPTIVE : REPLACE;
    }
    if (mode.in(properties) == RowLevelMode.COPY_ON_WRITE) {
      return REPLACE;
    }
    if (!canMask) {
      throw RowLevelErrors.masksNeedFormat2(table.name(), mode.key());
    }
    return MASK;
  }
}
