package dev.serac.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TransformTest {
  /** 2017-11-16T22:31:08, the time in the specification's examples. */
  private static final long MICROS = 1_510_871_468_000_000L;

  @Test
  void hashesAreThoseOfTheSpecification() {
    assertHash(2017239379, Type.INT, 34);
    assertHash(2017239379, Type.LONG, 34L);
    assertHash(-500754589, new Type.Decimal(9, 2), new BigDecimal("14.20"));
    assertHash(-653330422, Type.DATE, 17486);
    assertHash(-662762989, Type.TIME, 81_068_000_000L);
    assertHash(-2047944441, Type.TIMESTAMP, MICROS);
    assertHash(-1207196810, Type.TIMESTAMPTZ, MICROS + 1);
    assertHash(-1207196810, Type.TIMESTAMP_NS, MICROS * 1000 + 1001);
    assertHash(1210000089, Type.STRING, "iceberg");
    assertHash(1488055340, Type.UUID, UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7"));
    assertHash(-188683207, new Type.Fixed(4), bytes("00010203"));
    assertHash(-188683207, Type.BINARY, bytes("00010203"));
  }

  @Test
  void truncationRoundsDownAndKeepsWholeCharacters() {
    assertEquals(-10, new Transform.Truncate(10).apply(Type.INT, -1));
    assertEquals(0L, new Transform.Truncate(10).apply(Type.LONG, 1L));
    assertEquals(
        new BigDecimal("10.50"),
        new Transform.Truncate(50).apply(new Type.Decimal(9, 2), new BigDecimal("10.65")));
    assertEquals("🧊🌋", new Transform.Truncate(2).apply(Type.STRING, "🧊🌋x"));
    assertEquals(
        bytes("010203"), new Transform.Truncate(3).apply(Type.BINARY, bytes("0102030405")));
  }

  @Test
  void timeIsCountedFrom1970AndRoundedDown() {
    assertEquals(47, Transform.Time.YEAR.apply(Type.TIMESTAMP, MICROS));
    assertEquals(574, Transform.Time.MONTH.apply(Type.DATE, 17486));
    assertEquals(17486 * 24 + 22, Transform.Time.HOUR.apply(Type.TIMESTAMP_NS, MICROS * 1000));
    for (Transform time : Transform.Time.values()) {
      assertEquals(-1, time.apply(Type.TIMESTAMPTZ, -1L));
      assertNull(time.apply(Type.TIMESTAMPTZ, null));
    }
  }

  @Test
  void namesSurviveParsing() {
    for (String name :
        new String[] {"identity", "void", "day", "bucket[16]", "truncate[3]", "zorder"}) {
      assertEquals(name, Transform.parse(name).toString());
    }
  }

  private static void assertHash(int hash, Type type, Object value) {
    assertEquals(
        hash & Integer.MAX_VALUE, new Transform.Bucket(Integer.MAX_VALUE).apply(type, value));
  }

  private static Bytes bytes(String hex) {
    return Bytes.wrap(HexFormat.of().parseHex(hex));
  }
}
