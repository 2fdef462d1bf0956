package dev.serac.parquet.page;

import java.io.Serializable;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** A codec, and its level where it has levels. */
public record Compression(CompressionCodecName codec, int level, Tuning tuning)
    implements Serializable {

  /** The default: zstd at level 1, unless a column shows that something else suits it better. */
  public static final Compression ADAPTIVE_ZSTD =
      new Compression(CompressionCodecName.ZSTD, 1, Tuning.ADAPTIVE);

  public enum Tuning {
    NONE,
    ADAPTIVE,
    /** Short matches with the last few values only. */
    NEAR_MATCHES
  }

  public Compression(CompressionCodecName codec, int level) {
    this(codec, level, Tuning.NONE);
  }
}
