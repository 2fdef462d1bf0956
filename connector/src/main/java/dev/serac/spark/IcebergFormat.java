package dev.serac.spark;

import com.google.common.base.MoreObjects;

/**
 * {@code format("iceberg")}, unless Apache Iceberg's own source is on the class path: Spark refuses
 * a name that two sources claim.
 */
public final class IcebergFormat extends SeracSource {
  private static final String APACHE_SOURCE = "org/apache/iceberg/spark/source/IcebergSource.class";

  @Override
  public String shortName() {
    ClassLoader loader =
        MoreObjects.firstNonNull(
            Thread.currentThread().getContextClassLoader(), getClass().getClassLoader());
    return loader.getResource(APACHE_SOURCE) == null ? "iceberg" : "serac-iceberg";
  }
}
