package dev.serac.spark.compat;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Calls that leave out trailing arguments, as Scala code can. Spark's minor versions add parameters
 * with default values, which changes a signature for Java.
 */
public final class ScalaCalls {
  private ScalaCalls() {}

  /** Calls the class's primary constructor. */
  public static <T> T construct(Class<T> type, Object... given) {
    Constructor<?> constructor = longest(Arrays.stream(type.getConstructors()), type, "<init>");
    try {
      Object[] arguments = withDefaults(type, constructor, "$lessinit$greater", given);
      return type.cast(constructor.newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw unwrapped(e);
    }
  }

  /** Calls a method of a Scala object, by way of the class with its static forwarders. */
  public static Object callStatic(Class<?> type, String name, Object... given) {
    Method method = method(type, name);
    try {
      return method.invoke(null, withDefaults(type, method, name, given));
    } catch (ReflectiveOperationException e) {
      throw unwrapped(e);
    }
  }

  /** Calls a method that is private, or whose signature is not the one compiled against. */
  public static Object call(Object target, String name, Object... arguments) {
    Method method = method(target.getClass(), name);
    method.setAccessible(true);
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw unwrapped(e);
    }
  }

  /** A default value may depend on the arguments of earlier parameter lists. */
  private static Object[] withDefaults(
      Class<?> type, Executable target, String name, Object[] given)
      throws ReflectiveOperationException {
    Object[] arguments = Arrays.copyOf(given, target.getParameterCount());
    for (int i = given.length; i < arguments.length; i++) {
      Method value = method(type, name + "$default$" + (i + 1));
      arguments[i] = value.invoke(null, Arrays.copyOf(arguments, value.getParameterCount()));
    }
    return arguments;
  }

  private static Method method(Class<?> type, String name) {
    return longest(
        Arrays.stream(type.getDeclaredMethods()).filter(method -> method.getName().equals(name)),
        type,
        name);
  }

  private static <E extends Executable> E longest(Stream<E> overloads, Class<?> type, String name) {
    return overloads
        .max(Comparator.comparingInt(Executable::getParameterCount))
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "Spark %s has no %s.%s".formatted(SparkVersion.NAME, type.getName(), name)));
  }

  private static RuntimeException unwrapped(ReflectiveOperationException e) {
    return e instanceof InvocationTargetException thrown
        ? ExceptionUtils.asRuntimeException(thrown.getTargetException())
        : new IllegalStateException("Serac does not fit Spark " + SparkVersion.NAME, e);
  }
}
