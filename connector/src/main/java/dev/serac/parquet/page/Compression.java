package dev.serac.parquet.page;

import java.io.Serializable;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** A codec, and its level where it has levels. */
public record Compression(CompressionCodecName codec, int level) implements Serializable {}
