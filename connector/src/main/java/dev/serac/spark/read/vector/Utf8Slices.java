package dev.serac.spark.read.vector;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Makes Spark's strings without their constructor. That sets four volatile fields, and the memory
 * fences were a third of the time of a full scan. A copy of an unused string needs none.
 */
final class Utf8Slices {
  /** Nothing may look at it: a string remembers its length in characters, and its validity. */
  private static final UTF8String UNUSED = UTF8String.fromBytes(new byte[0]);

  private static final MethodHandle COPY;
  private static final VarHandle BYTES;
  private static final VarHandle BASE;
  private static final VarHandle OFFSET;
  private static final VarHandle LENGTH;

  static {
    Class<?> type = UTF8String.class;
    try {
      MethodHandles.Lookup inside = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      COPY = inside.findSpecial(Object.class, "clone", MethodType.methodType(Object.class), type);
      BASE = inside.findVarHandle(type, "base", Object.class);
      OFFSET = inside.findVarHandle(type, "offset", long.class);
      LENGTH = inside.findVarHandle(type, "numBytes", int.class);
      BYTES =
          MethodHandles.privateLookupIn(OnHeapColumnVector.class, MethodHandles.lookup())
              .findVarHandle(OnHeapColumnVector.class, "byteData", byte[].class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Serac jar does not fit this version of Spark", e);
    }
  }

  private Utf8Slices() {}

  /** A string that points into a vector of bytes. */
  static UTF8String of(OnHeapColumnVector bytes, int from, int length) {
    UTF8String text;
    try {
      text = (UTF8String) (Object) COPY.invokeExact(UNUSED);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
    BASE.set(text, (Object) (byte[]) BYTES.get(bytes));
    OFFSET.set(text, Platform.BYTE_ARRAY_OFFSET + (long) from);
    LENGTH.set(text, length);
    return text;
  }
}
