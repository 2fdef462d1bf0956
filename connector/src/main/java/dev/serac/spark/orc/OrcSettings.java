package dev.serac.spark.orc;

import static dev.serac.format.properties.TableProperties.ORC_BLOCK_SIZE;
import static dev.serac.format.properties.TableProperties.ORC_BLOOM_FILTER_COLUMNS;
import static dev.serac.format.properties.TableProperties.ORC_BLOOM_FILTER_FPP;
import static dev.serac.format.properties.TableProperties.ORC_CODEC;
import static dev.serac.format.properties.TableProperties.ORC_COMPRESSION_STRATEGY;
import static dev.serac.format.properties.TableProperties.ORC_STRIPE_SIZE;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.properties.MetricsModes;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;

/** A table's {@code write.orc.*} properties and metrics modes. */
public record OrcSettings(
    CompressionKind codec,
    String strategy,
    long stripeBytes,
    long blockBytes,
    List<Integer> bloomFilterFieldIds,
    double bloomFilterFpp,
    MetricsModes metrics)
    implements Serializable {

  /**
   * @param overrides by the keys of the table properties that they replace
   */
  public static OrcSettings of(TableMetadata metadata, Map<String, String> overrides) {
    Map<String, String> properties = new HashMap<>(metadata.properties());
    properties.putAll(overrides);
    List<String> bloomed =
        Splitter.on(',')
            .trimResults()
            .splitToList(Ascii.toLowerCase(ORC_BLOOM_FILTER_COLUMNS.in(properties)));
    Schema schema = metadata.schema();
    return new OrcSettings(
        CompressionKind.valueOf(Ascii.toUpperCase(ORC_CODEC.in(properties))),
        Ascii.toUpperCase(ORC_COMPRESSION_STRATEGY.in(properties)),
        ORC_STRIPE_SIZE.in(properties),
        ORC_BLOCK_SIZE.in(properties),
        schema.fieldIds().stream()
            .filter(id -> bloomed.contains(Ascii.toLowerCase(schema.fullName(id))))
            .toList(),
        ORC_BLOOM_FILTER_FPP.in(properties),
        MetricsModes.of(metadata));
  }

  OrcFile.WriterOptions writerOptions(Map<Integer, TypeDescription> columnsById) {
    Configuration configuration = new Configuration(false);
    OrcConf.COMPRESSION_STRATEGY.setString(configuration, strategy);
    // ORC takes a number as the id of a column, which needs no quoting.
    String bloomed =
        bloomFilterFieldIds.stream()
            .map(columnsById::get)
            .filter(Objects::nonNull)
            .map(column -> String.valueOf(column.getId()))
            .collect(Collectors.joining(","));
    return OrcFile.writerOptions(configuration)
        .compress(codec)
        .stripeSize(stripeBytes)
        .blockSize(blockBytes)
        .blockPadding(false)
        .bloomFilterColumns(bloomed)
        .bloomFilterFpp(bloomFilterFpp)
        // No time zone and no calendar may change a value: the file is to hold them as they are.
        .useUTCTimestamp(true)
        .setProlepticGregorian(false);
  }
}
