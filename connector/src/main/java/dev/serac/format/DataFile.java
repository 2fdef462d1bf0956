package dev.serac.format;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A manifest's {@code data_file}: a file of rows, a file of deletes, or one deletion vector.
 *
 * @param firstRowId of format 3; null in a new file, which inherits one when it is committed
 * @param referencedDataFile the only data file that these position deletes apply to
 * @param contentOffset where a deletion vector starts in its Puffin file
 */
public record DataFile(
    Content content,
    String location,
    FileFormat format,
    int specId,
    Partition partition,
    long recordCount,
    long fileSizeBytes,
    Metrics metrics,
    @Nullable Bytes keyMetadata,
    List<Long> splitOffsets,
    List<Integer> equalityIds,
    @Nullable Integer sortOrderId,
    @Nullable Long firstRowId,
    @Nullable String referencedDataFile,
    @Nullable Long contentOffset,
    @Nullable Long contentSizeBytes)
    implements Serializable {

  /** In the order of the codes that manifests store. */
  public enum Content {
    DATA,
    POSITION_DELETES,
    EQUALITY_DELETES
  }

  /** What tells files apart. The deletion vectors of one Puffin file share a location. */
  public record Key(String location, @Nullable Long contentOffset) implements Serializable {}

  public DataFile {
    splitOffsets = List.copyOf(splitOffsets);
    equalityIds = List.copyOf(equalityIds);
  }

  public static Builder builder(Content content, String location, FileFormat format) {
    return new Builder(content, location, format);
  }

  public Builder toBuilder() {
    return builder(content, location, format)
        .partition(specId, partition)
        .recordCount(recordCount)
        .fileSizeBytes(fileSizeBytes)
        .metrics(metrics)
        .keyMetadata(keyMetadata)
        .splitOffsets(splitOffsets)
        .equalityIds(equalityIds)
        .sortOrderId(sortOrderId)
        .firstRowId(firstRowId)
        .referencedDataFile(referencedDataFile)
        .contentRange(contentOffset, contentSizeBytes);
  }

  public Key key() {
    return new Key(location, contentOffset);
  }

  public boolean isData() {
    return content == Content.DATA;
  }

  public boolean isDeletionVector() {
    return format == FileFormat.PUFFIN;
  }

  /** Starts as an empty file of the unpartitioned spec 0. */
  public static final class Builder {
    private final Content content;
    private final FileFormat format;
    private String location;
    private int specId;
    private Partition partition = Partition.EMPTY;
    private long recordCount;
    private long fileSizeBytes;
    private Metrics metrics = Metrics.NONE;
    private @Nullable Bytes keyMetadata;
    private List<Long> splitOffsets = List.of();
    private List<Integer> equalityIds = List.of();
    private @Nullable Integer sortOrderId;
    private @Nullable Long firstRowId;
    private @Nullable String referencedDataFile;
    private @Nullable Long contentOffset;
    private @Nullable Long contentSizeBytes;

    private Builder(Content content, String location, FileFormat format) {
      this.content = content;
      this.location = location;
      this.format = format;
    }

    public Builder location(String value) {
      location = value;
      return this;
    }

    public Builder partition(int ofSpecId, Partition values) {
      specId = ofSpecId;
      partition = values;
      return this;
    }

    public Builder recordCount(long value) {
      recordCount = value;
      return this;
    }

    public Builder fileSizeBytes(long value) {
      fileSizeBytes = value;
      return this;
    }

    public Builder metrics(Metrics value) {
      metrics = value;
      return this;
    }

    public Builder keyMetadata(@Nullable Bytes value) {
      keyMetadata = value;
      return this;
    }

    public Builder splitOffsets(List<Long> value) {
      splitOffsets = value;
      return this;
    }

    public Builder equalityIds(List<Integer> value) {
      equalityIds = value;
      return this;
    }

    public Builder sortOrderId(@Nullable Integer value) {
      sortOrderId = value;
      return this;
    }

    public Builder firstRowId(@Nullable Long value) {
      firstRowId = value;
      return this;
    }

    public Builder referencedDataFile(@Nullable String value) {
      referencedDataFile = value;
      return this;
    }

    public Builder contentRange(@Nullable Long offset, @Nullable Long sizeBytes) {
      contentOffset = offset;
      contentSizeBytes = sizeBytes;
      return this;
    }

    public DataFile build() {
      return new DataFile(
          content,
          location,
          format,
          specId,
          partition,
          recordCount,
          fileSizeBytes,
          metrics,
          keyMetadata,
          splitOffsets,
          equalityIds,
          sortOrderId,
          firstRowId,
          referencedDataFile,
          contentOffset,
          contentSizeBytes);
    }
  }
}
