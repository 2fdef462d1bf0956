package dev.serac.spark.convert;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;

/**
 * The inverse of a rising function of days, microseconds or integers: the argument at which it
 * reaches a result. Throws {@link ArithmeticException} or {@link java.time.DateTimeException} for a
 * result at the ends of time.
 */
interface Threshold {
  /**
   * Below {@code earliest} the function has not reached the result; from {@code latest} on it has.
   * They differ only where a time zone changes its offset, as the function may fall there.
   */
  record Bracket(long earliest, long latest) {}

  long MICROS_PER_DAY = 86_400_000_000L;

  /** More than any zone has ever moved its clocks by. */
  long SLACK_MICROS = 26 * 3_600_000_000L;

  Threshold SAME = exact(value -> value);
  Threshold YEAR_OF_DATE = exact(year -> LocalDate.of(Math.toIntExact(year), 1, 1).toEpochDay());
  Threshold DATE_OF_LOCAL = exact(day -> Math.multiplyExact(day, MICROS_PER_DAY));
  Threshold LOCAL_OF_DATE =
      exact(micros -> Math.floorDiv(Math.decrementExact(micros), MICROS_PER_DAY) + 1);

  Bracket reaching(long result);

  /** The threshold of this function applied to the result of another. */
  default Threshold of(Threshold inner) {
    return result -> {
      Bracket outer = reaching(result);
      return new Bracket(
          inner.reaching(outer.earliest()).earliest(), inner.reaching(outer.latest()).latest());
    };
  }

  static Threshold localOfInstant(ZoneId zone) {
    return micros -> {
      LocalDateTime local = DateTimeUtils.microsToLocalDateTime(micros);
      ZoneOffsetTransition change = zone.getRules().getTransition(local);
      if (change != null && change.isGap()) {
        return at(DateTimeUtils.instantToMicros(change.getInstant()));
      }
      long first = DateTimeUtils.instantToMicros(local.atZone(zone).toInstant());
      // After clocks go back, they show times below this one again, unless it starts the overlap.
      return change == null || local.equals(change.getDateTimeAfter())
          ? at(first)
          : new Bracket(
              first, DateTimeUtils.instantToMicros(local.toInstant(change.getOffsetAfter())));
    };
  }

  static Threshold instantOfLocal(ZoneId zone) {
    return micros -> {
      long local = DateTimeUtils.convertTz(micros, ZoneOffset.UTC, zone);
      return isNearChange(micros, zone) ? around(local) : at(local);
    };
  }

  static Threshold instantOfDate(ZoneId zone) {
    return exact(
        micros -> {
          int day = DateTimeUtils.microsToDays(micros, zone) - 2;
          while (DateTimeUtils.daysToMicros(day, zone) < micros) {
            day++;
          }
          return day;
        });
  }

  /** Of {@code trunc}, which is NULL for units below a week. */
  static Optional<Threshold> truncatedDate(String format) {
    return Unit.named(format)
        .filter(unit -> unit.compareTo(Unit.WEEK) >= 0)
        .map(unit -> DATE_OF_LOCAL.of(exact(unit::ceiling)).of(LOCAL_OF_DATE));
  }

  /** Of {@code date_trunc}. */
  static Optional<Threshold> truncatedInstant(String format, ZoneId zone) {
    return Unit.named(format)
        .map(unit -> instantOfLocal(zone).of(exact(unit::ceiling)).of(localOfInstant(zone)));
  }

  private static Threshold exact(LongUnaryOperator first) {
    return result -> at(first.applyAsLong(result));
  }

  private static Bracket at(long argument) {
    return new Bracket(argument, argument);
  }

  private static Bracket around(long micros) {
    return new Bracket(
        Math.subtractExact(micros, SLACK_MICROS), Math.addExact(micros, SLACK_MICROS));
  }

  private static boolean isNearChange(long micros, ZoneId zone) {
    Instant instant = DateTimeUtils.microsToInstant(micros);
    ZoneOffsetTransition next =
        zone.getRules().nextTransition(instant.minus(SLACK_MICROS, ChronoUnit.MICROS));
    return next != null
        && next.getInstant().isBefore(instant.plus(SLACK_MICROS, ChronoUnit.MICROS));
  }

  /** What Spark truncates times to, shortest first. */
  enum Unit {
    MILLISECOND(ChronoUnit.MILLIS),
    SECOND(ChronoUnit.SECONDS),
    MINUTE(ChronoUnit.MINUTES),
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS, TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY)),
    MONTH(ChronoUnit.MONTHS, TemporalAdjusters.firstDayOfMonth()),
    QUARTER(IsoFields.QUARTER_YEARS, time -> time.with(IsoFields.DAY_OF_QUARTER, 1)),
    YEAR(ChronoUnit.YEARS, TemporalAdjusters.firstDayOfYear());

    private final TemporalUnit length;
    private final UnaryOperator<LocalDateTime> floor;

    Unit(ChronoUnit length) {
      this.length = length;
      this.floor = time -> time.truncatedTo(length);
    }

    Unit(TemporalUnit length, TemporalAdjuster firstDay) {
      this.length = length;
      this.floor = time -> time.truncatedTo(ChronoUnit.DAYS).with(firstDay);
    }

    static Optional<Unit> named(String format) {
      String name =
          switch (format.toUpperCase(Locale.ROOT)) {
            case "DD" -> "DAY";
            case "MM", "MON" -> "MONTH";
            case "YY", "YYYY" -> "YEAR";
            default -> format.toUpperCase(Locale.ROOT);
          };
      return Arrays.stream(values()).filter(unit -> unit.name().equals(name)).findFirst();
    }

    /** The first start of a unit at or after a local time. */
    long ceiling(long micros) {
      LocalDateTime time = DateTimeUtils.microsToLocalDateTime(micros);
      LocalDateTime start = floor.apply(time);
      return DateTimeUtils.localDateTimeToMicros(
          start.equals(time) ? start : start.plus(1, length));
    }
  }
}
