package dev.serac.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.UUID;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void binaryFormsAreThoseOfTheSpecification() {
    assertBinary("01", Type.BOOLEAN, true);
    assertBinary("22000000", Type.INT, 34);
    assertBinary("FEFFFFFFFFFFFFFF", Type.TIMESTAMP, -2L);
    assertBinary("0000803F", Type.FLOAT, 1f);
    assertBinary("000000000000F03F", Type.DOUBLE, 1d);
    assertBinary("058C", new Type.Decimal(9, 2), new BigDecimal("14.20"));
    assertBinary("FF", new Type.Decimal(9, 2), new BigDecimal("-0.01"));
    assertBinary("D191", Type.STRING, "ё");
    assertBinary(
        "F79C3E09677C4BBDA4793F349CB785E7",
        Type.UUID,
        UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7"));
  }

  @Test
  void boundsFromBeforeAWideningAreReadAsTheWiderType() {
    assertEquals(-7L, Values.fromBytes(Type.LONG, Values.toBytes(Type.INT, -7)));
    assertEquals(1.5d, Values.fromBytes(Type.DOUBLE, Values.toBytes(Type.FLOAT, 1.5f)));
    assertEquals(86_400_000_000L, Values.fromBytes(Type.TIMESTAMP, Values.toBytes(Type.DATE, 1)));
  }

  @Test
  void theOrderIsSparks() {
    assertEquals(0, Values.order(Type.DOUBLE).compare(-0d, 0d));
    assertTrue(Values.order(Type.FLOAT).compare(Float.NaN, Float.POSITIVE_INFINITY) > 0);
    assertTrue(Values.order(Type.STRING).compare("🧊", "\uFFFD") > 0);
    assertTrue(Values.order(Type.UUID).compare(new UUID(-1, 0), new UUID(1, 0)) > 0);
  }

  @Test
  void aDeserializedSimpleTypeIsTheConstant() {
    Type.SIMPLE.forEach(type -> assertSame(type, SerializationUtils.clone(type)));
  }

  private static void assertBinary(String hex, Type type, Object value) {
    Bytes bytes = Values.toBytes(type, value);
    assertEquals(hex, bytes.toString());
    assertEquals(value, Values.fromBytes(type, bytes));
  }
}
