package dev.serac.parquet;

import static dev.serac.format.properties.TableProperties.PARQUET_BLOOM_FILTER_ADAPTIVE;
import static dev.serac.format.properties.TableProperties.PARQUET_BLOOM_FILTER_ENABLED;
import static dev.serac.format.properties.TableProperties.PARQUET_BLOOM_FILTER_FPP;
import static dev.serac.format.properties.TableProperties.PARQUET_BLOOM_FILTER_MAX_BYTES;
import static dev.serac.format.properties.TableProperties.PARQUET_BLOOM_FILTER_NDV;
import static dev.serac.format.properties.TableProperties.PARQUET_CODEC;
import static dev.serac.format.properties.TableProperties.PARQUET_COMPRESSION_LEVEL;
import static dev.serac.format.properties.TableProperties.PARQUET_DICT_ENABLED;
import static dev.serac.format.properties.TableProperties.PARQUET_DICT_SIZE;
import static dev.serac.format.properties.TableProperties.PARQUET_PAGE_ROW_LIMIT;
import static dev.serac.format.properties.TableProperties.PARQUET_PAGE_SIZE;
import static dev.serac.format.properties.TableProperties.PARQUET_PAGE_VERSION;
import static dev.serac.format.properties.TableProperties.PARQUET_ROW_GROUP_SIZE;
import static dev.serac.format.properties.TableProperties.PARQUET_ROW_GROUP_SIZE_UNCOMPRESSED;
import static dev.serac.format.properties.TableProperties.PARQUET_SHRED_VARIANTS;
import static dev.serac.format.properties.TableProperties.PARQUET_STATS_ENABLED;
import static dev.serac.format.properties.TableProperties.PARQUET_VARIANT_BUFFER_SIZE;

import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.properties.MetricsMode;
import dev.serac.format.properties.MetricsModes;
import dev.serac.parquet.page.Compression;
import dev.serac.parquet.page.PageOptions;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.Deflater;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.hadoop.codec.CompressionCodecNotSupportedException;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** A table's {@code write.parquet.*} properties and metrics modes, checked and by field id. */
public final class ParquetSettings implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final ColumnSettings RESERVED =
      new ColumnSettings(MetricsMode.FULL, true, true, null);
  private static final ColumnSettings UNLISTED =
      new ColumnSettings(MetricsMode.COUNTS, true, true, null);

  private final PageOptions pages;
  private final long rowGroupBytes;
  private final boolean sizesRowGroupsUncompressed;
  private final int dictionaryBytes;
  private final boolean shredsVariants;
  private final int variantSampleRows;
  private final Map<Integer, ColumnSettings> columns = new HashMap<>();

  /** A task may write thousands of small files of one schema. */
  private transient volatile @Nullable FileLayout latestLayout;

  /**
   * @param overrides by the keys of the table properties that they replace
   */
  public static ParquetSettings of(TableMetadata metadata, Map<String, String> overrides) {
    Map<String, String> properties = new HashMap<>(metadata.properties());
    properties.putAll(overrides);
    return new ParquetSettings(metadata.schema(), properties, MetricsModes.of(metadata));
  }

  public ParquetSettings(Schema schema, Map<String, String> properties, MetricsModes metricsModes) {
    pages =
        new PageOptions(
            compression(properties),
            PARQUET_PAGE_VERSION.in(properties).equals("v2"),
            PARQUET_PAGE_ROW_LIMIT.in(properties),
            PARQUET_PAGE_SIZE.in(properties));
    rowGroupBytes = PARQUET_ROW_GROUP_SIZE.in(properties);
    sizesRowGroupsUncompressed = PARQUET_ROW_GROUP_SIZE_UNCOMPRESSED.in(properties);
    dictionaryBytes = PARQUET_DICT_SIZE.in(properties);
    shredsVariants = PARQUET_SHRED_VARIANTS.in(properties);
    variantSampleRows = PARQUET_VARIANT_BUFFER_SIZE.in(properties);
    Map<ColumnSettings, ColumnSettings> shared = new HashMap<>();
    for (int id : schema.fieldIds()) {
      ColumnSettings column = column(properties, schema.fullName(id), metricsModes.forField(id));
      columns.put(id, shared.computeIfAbsent(column, first -> first));
    }
  }

  public PageOptions pages() {
    return pages;
  }

  public long rowGroupBytes() {
    return rowGroupBytes;
  }

  public boolean sizesRowGroupsUncompressed() {
    return sizesRowGroupsUncompressed;
  }

  public int dictionaryBytes() {
    return dictionaryBytes;
  }

  /** Whether files of this schema have variants to shred. Those in lists and maps stay whole. */
  public boolean shredsVariantsOf(Schema schema) {
    return shredsVariants && hasVariant(schema.asStruct());
  }

  /** How many of a file's rows decide how its variants are shredded. */
  public int variantSampleRows() {
    return variantSampleRows;
  }

  /** Reserved fields get full metrics: planning matches delete files by their paths' bounds. */
  public ColumnSettings column(int fieldId) {
    return columns.getOrDefault(fieldId, ReservedFields.isReserved(fieldId) ? RESERVED : UNLISTED);
  }

  public FileLayout layout(Schema schema) {
    FileLayout layout = latestLayout;
    if (layout == null || !layout.schema().equals(schema)) {
      layout = new FileLayout(schema, this);
      latestLayout = layout;
    }
    return layout;
  }

  private static boolean hasVariant(Type type) {
    return type.kind() == Type.Kind.VARIANT
        || (type instanceof Type.Struct
            && type.fields().stream().anyMatch(field -> hasVariant(field.type())));
  }

  private static ColumnSettings column(
      Map<String, String> properties, String name, MetricsMode metrics) {
    ColumnSettings.Bloom bloom = null;
    if (PARQUET_BLOOM_FILTER_ENABLED.in(properties, name).orElse(false)) {
      bloom =
          new ColumnSettings.Bloom(
              PARQUET_BLOOM_FILTER_MAX_BYTES.in(properties),
              PARQUET_BLOOM_FILTER_FPP
                  .in(properties, name)
                  .orElse(BlockSplitBloomFilter.DEFAULT_FPP),
              PARQUET_BLOOM_FILTER_NDV.in(properties, name).orElse(0L),
              PARQUET_BLOOM_FILTER_ADAPTIVE.in(properties));
    }
    return new ColumnSettings(
        metrics,
        PARQUET_DICT_ENABLED.in(properties, name).orElse(true),
        PARQUET_STATS_ENABLED.in(properties, name).orElse(true),
        bloom);
  }

  private static Compression compression(Map<String, String> properties) {
    CompressionCodecName codec =
        CompressionCodecName.valueOf(PARQUET_CODEC.in(properties).toUpperCase(Locale.ROOT));
    Optional<Integer> level = PARQUET_COMPRESSION_LEVEL.in(properties);
    if (codec == CompressionCodecName.GZIP) {
      int gzipLevel = level.orElse(Deflater.DEFAULT_COMPRESSION);
      if (gzipLevel < Deflater.DEFAULT_COMPRESSION || gzipLevel > Deflater.BEST_COMPRESSION) {
        throw ParquetErrors.badGzipLevel(gzipLevel);
      }
      return new Compression(codec, gzipLevel);
    }
    if (codec == CompressionCodecName.BROTLI) {
      try {
        codec.getHadoopCompressionCodecClass();
      } catch (CompressionCodecNotSupportedException e) {
        throw ParquetErrors.brotliMissing();
      }
    }
    return codec == CompressionCodecName.ZSTD && level.isEmpty()
        ? Compression.ADAPTIVE_ZSTD
        : new Compression(codec, level.orElse(0));
  }
}
