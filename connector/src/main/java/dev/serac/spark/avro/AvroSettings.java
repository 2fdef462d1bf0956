package dev.serac.spark.avro;

import static dev.serac.format.properties.TableProperties.AVRO_CODEC;
import static dev.serac.format.properties.TableProperties.AVRO_COMPRESSION_LEVEL;

import dev.serac.format.TableMetadata;
import dev.serac.format.properties.MetricsModes;
import dev.serac.spark.encode.RowErrors;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;
import org.apache.avro.file.CodecFactory;

/** A table's {@code write.avro.*} properties and metrics modes. */
public record AvroSettings(String codec, int level, MetricsModes metrics) implements Serializable {
  private static final int DEFAULT_ZSTD_LEVEL = 1;

  public AvroSettings {
    if (codec.equals("gzip")
        && (level < Deflater.DEFAULT_COMPRESSION || level > Deflater.BEST_COMPRESSION)) {
      throw RowErrors.badGzipLevel(level);
    }
  }

  /**
   * @param overrides by the keys of the table properties that they replace
   */
  public static AvroSettings of(TableMetadata metadata, Map<String, String> overrides) {
    Map<String, String> properties = new HashMap<>(metadata.properties());
    properties.putAll(overrides);
    String codec = AVRO_CODEC.in(properties);
    int usualLevel = codec.equals("zstd") ? DEFAULT_ZSTD_LEVEL : Deflater.BEST_COMPRESSION;
    return new AvroSettings(
        codec, AVRO_COMPRESSION_LEVEL.in(properties).orElse(usualLevel), MetricsModes.of(metadata));
  }

  CodecFactory codecFactory() {
    return switch (codec) {
      case "gzip" -> CodecFactory.deflateCodec(level);
      case "zstd" -> CodecFactory.zstandardCodec(level, /* useChecksum= */ true);
      case "snappy" -> CodecFactory.snappyCodec();
      default -> CodecFactory.nullCodec();
    };
  }
}
