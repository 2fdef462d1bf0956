package dev.serac.expression;

import static dev.serac.expression.Expression.Operator.EQUAL;
import static dev.serac.expression.Expression.Operator.GREATER;
import static dev.serac.expression.Expression.Operator.GREATER_OR_EQUAL;
import static dev.serac.expression.Expression.Operator.LESS;
import static dev.serac.format.DataFile.Content.DATA;
import static dev.serac.scan.Fixtures.bounds;
import static dev.serac.scan.Fixtures.file;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.Term;
import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Metrics;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.scan.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What other writers leave behind, and pruning that must not get weaker. */
class FileMatcherTest {
  private static final long DAY = 86_400_000_000L;

  @Test
  void dayPartitionAloneDecidesARangeOfWholeDays() {
    Term ts = column(Type.TIMESTAMPTZ);
    Expression dayFive =
        new Comparison(ts, GREATER_OR_EQUAL, 5 * DAY).and(new Comparison(ts, LESS, 6 * DAY));
    FileMatcher matcher = matcher(ts, Transform.Time.DAY, dayFive);

    assertTrue(matcher.mustMatch(file(DATA, "f", 5).build()));
    assertFalse(matcher.mightMatch(file(DATA, "f", 4).build()));
    assertFalse(matcher.mightMatch(file(DATA, "f", 6).build()));
  }

  @Test
  void truncatedStringPartitionAloneDecidesAPrefix() {
    Term text = column(Type.STRING);
    FileMatcher matcher =
        matcher(text, new Transform.Truncate(2), new Expression.StartsWith(text, "ab", false));

    assertTrue(matcher.mustMatch(file(DATA, "f", "ab").build()));
    assertFalse(matcher.mightMatch(file(DATA, "f", "aa").build()));
    assertFalse(matcher.mightMatch(file(DATA, "f", "a").build()));
  }

  @Test
  void timeBefore1970IsFoundInThePartitionThatEarlyWritersGaveIt() {
    Term ts = column(Type.TIMESTAMPTZ);
    FileMatcher matcher = matcher(ts, Transform.Time.DAY, new Comparison(ts, EQUAL, -5L));

    assertEquals(
        List.of(-1, 0),
        IntStream.range(-3, 3)
            .filter(day -> matcher.mightMatch(file(DATA, "f", day).build()))
            .boxed()
            .toList());
  }

  @Test
  void intThatWrappedIsFoundAfterItsColumnIsWidened() {
    Term n = column(Type.LONG);
    FileMatcher matcher = matcher(n, new Transform.Truncate(10), new Comparison(n, LESS, 0L));

    assertTrue(matcher.mightMatch(file(DATA, "f", 2147483646L).build()));
  }

  @Test
  void aMillionKeysPruneByBucketAndByBounds() {
    Term id = column(Type.LONG);
    Transform.Bucket bucket = new Transform.Bucket(4);
    List<Long> keys =
        LongStream.iterate(0, n -> n + 10)
            .filter(n -> bucket.ofLong(n) != 2)
            .limit(1_000_000)
            .boxed()
            .toList();
    FileMatcher matcher = matcher(id, bucket, Expression.In.of(id, keys));

    assertTrue(matcher.mightMatch(file(DATA, "f", 1).build()));
    assertFalse(matcher.mightMatch(file(DATA, "f", 2).build()));
    assertFalse(
        matcher.mightMatch(file(DATA, "f", 1).metrics(bounds(Fixtures.ID, 5001L, 5009L)).build()));
  }

  @Test
  void boundsOfANarrowerTypeStillPrune() {
    Term n = column(Type.LONG);
    DataFile old = unpartitioned(bounds(Field.optional(1, "c", Type.INT), -40, 900));

    assertTrue(matcher(n, Transform.VOID, new Comparison(n, LESS, 6_000_000_000L)).mustMatch(old));
    assertFalse(matcher(n, Transform.VOID, new Comparison(n, LESS, -40L)).mightMatch(old));
  }

  @Test
  void nanAsABoundVoidsBoth() {
    Term x = column(Type.DOUBLE);
    DataFile file = unpartitioned(bounds(Field.optional(1, "c", Type.DOUBLE), Double.NaN, 1.0));

    assertTrue(matcher(x, Transform.VOID, new Comparison(x, EQUAL, 7.0)).mightMatch(file));
  }

  @Test
  void boundCutInsideACharacterIsNotUsed() {
    Term text = column(Type.STRING);
    Bytes cut = Bytes.wrap(new byte[] {'a', (byte) 0xE2, (byte) 0x86});
    DataFile file =
        unpartitioned(new Metrics(Map.of(1, new ColumnMetrics(null, 10L, 0L, null, cut, null))));

    assertTrue(matcher(text, Transform.VOID, new Comparison(text, EQUAL, "a→")).mightMatch(file));
  }

  @Test
  void uuidBoundsInSignedOrderLoseNothing() {
    Term id = column(Type.UUID);
    DataFile file =
        unpartitioned(bounds(Field.optional(1, "c", Type.UUID), new UUID(-9, 0), new UUID(9, 0)));

    assertTrue(
        matcher(id, Transform.VOID, new Comparison(id, EQUAL, new UUID(3, 0))).mightMatch(file));
  }

  @Test
  void rowsThatAFieldsValueCountLeavesOutAreNull() {
    Term n = column(Type.LONG);
    DataFile file = unpartitioned(bounds(Fixtures.ID, 1L, 2L)).toBuilder().recordCount(12).build();

    assertFalse(matcher(n, Transform.VOID, new Comparison(n, GREATER, 0L)).mustMatch(file));
    assertTrue(matcher(n, Transform.VOID, new Expression.IsNull(n, false)).mightMatch(file));
  }

  @Test
  void unknownTransformPrunesNothing() {
    Term n = column(Type.LONG);

    assertTrue(
        matcher(n, new Transform.Unknown("zorder"), new Comparison(n, EQUAL, 1L))
            .mightMatch(unpartitioned(Metrics.NONE)));
  }

  private static Term column(Type type) {
    return Term.column(1, "c", type);
  }

  private static DataFile unpartitioned(Metrics metrics) {
    return file(DATA, "f", new Object[] {null}).metrics(metrics).build();
  }

  private static FileMatcher matcher(Term column, Transform transform, Expression filter) {
    Schema schema = Schema.of(Field.optional(1, "c", column.type()));
    return new FileMatcher(
        Fixtures.table(2, schema, new PartitionField(1, 1000, "p", transform)), filter);
  }
}
