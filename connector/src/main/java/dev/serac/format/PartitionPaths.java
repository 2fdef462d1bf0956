package dev.serac.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Partitions as people read them in folder names and summaries. Nothing parses them back. */
public final class PartitionPaths {
  private PartitionPaths() {}

  /** Such as {@code shop=north/sold_day=2024-06-15}, with names and values URL-encoded. */
  public static String of(Type.Struct partitionType, PartitionSpec spec, Partition partition) {
    StringJoiner path = new StringJoiner("/");
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      Type type = partitionType.fields().get(i).type();
      String value = text(field.transform(), type, partition.value(i));
      path.add(URLEncoder.encode(field.name(), UTF_8) + "=" + URLEncoder.encode(value, UTF_8));
    }
    return path.toString();
  }

  /** One partition value, such as {@code 2024-06} for a month. */
  public static String text(Transform transform, Type type, @Nullable Object value) {
    if (value == null) {
      return "null";
    }
    if (transform instanceof Transform.Time unit) {
      int count = (Integer) value;
      return switch (unit) {
        case YEAR -> String.valueOf(1970 + count);
        case MONTH -> YearMonth.of(1970, 1).plusMonths(count).toString();
        case DAY -> LocalDate.ofEpochDay(count).toString();
        case HOUR ->
            String.format(
                Locale.ROOT,
                "%s-%02d",
                LocalDate.ofEpochDay(Math.floorDiv(count, 24)),
                Math.floorMod(count, 24));
      };
    }
    return switch (type.kind()) {
      case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
      case TIME -> LocalTime.MIDNIGHT.plus((Long) value, ChronoUnit.MICROS).toString();
      case TIMESTAMP -> timestamp((Long) value, ChronoUnit.MICROS);
      case TIMESTAMPTZ -> timestamp((Long) value, ChronoUnit.MICROS) + "+00:00";
      case TIMESTAMP_NS -> timestamp((Long) value, ChronoUnit.NANOS);
      case TIMESTAMPTZ_NS -> timestamp((Long) value, ChronoUnit.NANOS) + "+00:00";
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case FIXED, BINARY -> Base64.getEncoder().encodeToString(((Bytes) value).array());
      default -> value.toString();
    };
  }

  private static String timestamp(long count, ChronoUnit unit) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
        LocalDateTime.ofInstant(Instant.EPOCH.plus(count, unit), ZoneOffset.UTC));
  }
}
