package dev.serac.spark.encode;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.BoundaryOrder;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;

/** Holds a chunk's dictionary, statistics, indexes and bloom filter against its values. */
final class ChunkJudge {
  private final ColumnDescriptor column;
  private final ColumnChunkMetaData chunk;

  /** The entries of each row, null where there is no value. */
  private final List<List<Object>> rows = new ArrayList<>();

  private ChunkJudge(ColumnDescriptor column, ColumnChunkMetaData chunk, ColumnReader reader) {
    this.column = column;
    this.chunk = chunk;
    for (long i = 0; i < chunk.getValueCount(); i++, reader.consume()) {
      if (reader.getCurrentRepetitionLevel() == 0) {
        rows.add(new ArrayList<>());
      }
      boolean present = reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel();
      rows.get(rows.size() - 1).add(present ? read(reader) : null);
    }
  }

  static void assertTruthful(ParquetFileReader file, int group) throws IOException {
    MessageType schema = file.getFileMetaData().getSchema();
    ColumnReadStoreImpl values =
        new ColumnReadStoreImpl(
            file.readRowGroup(group),
            new GroupRecordConverter(schema).getRootConverter(),
            schema,
            file.getFileMetaData().getCreatedBy());
    List<ChunkJudge> judges = new ArrayList<>();
    for (ColumnChunkMetaData chunk : file.getRowGroups().get(group).getColumns()) {
      ColumnDescriptor column = schema.getColumnDescription(chunk.getPath().toArray());
      judges.add(new ChunkJudge(column, chunk, values.getColumnReader(column)));
    }
    var pages = file.readRowGroup(group);
    for (ChunkJudge judge : judges) {
      OffsetIndex offsets = file.readOffsetIndex(judge.chunk);
      judge.checkPages(pages.getPageReader(judge.column), offsets);
      judge.checkStatistics();
      judge.checkIndex(file.readColumnIndex(judge.chunk), offsets);
      judge.checkBloomFilter(file.readBloomFilter(judge.chunk));
    }
  }

  private void checkPages(PageReader pages, OffsetIndex offsets) throws IOException {
    DictionaryPage dictionaryPage = pages.readDictionaryPage();
    List<Object> lookedUp = new ArrayList<>();
    boolean sawValues = false;
    long offset = chunk.getFirstDataPageOffset();
    for (int i = 0; i < offsets.getPageCount(); i++) {
      DataPage page = pages.readPage();
      Encoding encoding =
          page instanceof DataPageV1 v1
              ? v1.getValueEncoding()
              : ((DataPageV2) page).getDataEncoding();
      assertEquals(entriesOfPage(offsets, i).size(), page.getValueCount());
      assertEquals(offset, offsets.getOffset(i));
      assertTrue(chunk.getEncodingStats().getNumDataPagesEncodedAs(encoding) > 0);
      assertFalse(sawValues && encoding.usesDictionary(), "ids after values in " + column);
      sawValues |= !encoding.usesDictionary();
      lookedUp.addAll(sawValues ? List.of() : entriesOfPage(offsets, i));
      offset += offsets.getCompressedPageSize(i);
    }
    assertEquals(chunk.getStartingPos() + chunk.getTotalSize(), offset);
    if (dictionaryPage != null) {
      // Every value in use is an entry, so with equal counts no entry is dead or there twice.
      long distinct = lookedUp.stream().filter(Objects::nonNull).distinct().count();
      assertEquals(distinct, dictionaryPage.getDictionarySize(), "entries of " + column);
    }
  }

  private void checkStatistics() {
    List<Object> entries = rows.stream().flatMap(List::stream).toList();
    Statistics<?> stated = chunk.getStatistics();
    assertEquals(entries.stream().filter(Objects::isNull).count(), stated.getNumNulls());
    if (stated.hasNonNullValue()) {
      checkBounds(entries, stated.getMinBytes(), stated.getMaxBytes());
    }
  }

  private void checkIndex(ColumnIndex index, OffsetIndex offsets) {
    Object[] previous = null;
    for (int i = 0; index != null && i < offsets.getPageCount(); i++) {
      List<Object> entries = entriesOfPage(offsets, i);
      long nulls = entries.stream().filter(Objects::isNull).count();
      assertEquals(nulls, index.getNullCounts().get(i));
      assertEquals(nulls == entries.size(), index.getNullPages().get(i));
      if (nulls < entries.size()) {
        byte[] min = bytes(index.getMinValues().get(i));
        byte[] max = bytes(index.getMaxValues().get(i));
        checkBounds(entries, min, max);
        Object[] bounds = {parse(min), parse(max)};
        if (previous != null && index.getBoundaryOrder() != BoundaryOrder.UNORDERED) {
          int sign = index.getBoundaryOrder() == BoundaryOrder.ASCENDING ? 1 : -1;
          assertTrue(sign * compare(previous[0], bounds[0]) <= 0);
          assertTrue(sign * compare(previous[1], bounds[1]) <= 0);
        }
        previous = bounds;
      }
    }
  }

  /** Bounds hold every value, and are values themselves unless they are long or zero. */
  private void checkBounds(List<Object> entries, byte[] min, byte[] max) {
    List<Object> sorted = entries.stream().filter(Objects::nonNull).sorted(this::compare).toList();
    checkBound(sorted.get(0), parse(min), 1);
    checkBound(sorted.get(sorted.size() - 1), parse(max), -1);
  }

  private void checkBound(Object value, Object bound, int sign) {
    boolean mayDiffer =
        value instanceof Binary binary
            ? binary.length() > 64
            : value instanceof Number number && number.doubleValue() == 0;
    int order = sign * compare(bound, value);
    assertTrue(order == 0 || (mayDiffer && order < 0), column + ": " + bound + " for " + value);
  }

  private void checkBloomFilter(BloomFilter filter) {
    if (filter != null) {
      rows.stream()
          .flatMap(List::stream)
          .filter(Objects::nonNull)
          .forEach(value -> assertTrue(filter.findHash(filter.hash(value))));
    }
  }

  private List<Object> entriesOfPage(OffsetIndex offsets, int page) {
    int end = (int) offsets.getLastRowIndex(page, rows.size()) + 1;
    return rows.subList((int) offsets.getFirstRowIndex(page), end).stream()
        .flatMap(List::stream)
        .toList();
  }

  private int compare(Object left, Object right) {
    return column.getPrimitiveType().comparator().compare(left, right);
  }

  private Object read(ColumnReader reader) {
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> reader.getBoolean();
      case INT32 -> reader.getInteger();
      case INT64 -> reader.getLong();
      case FLOAT -> reader.getFloat();
      case DOUBLE -> reader.getDouble();
      default -> reader.getBinary().copy();
    };
  }

  private Object parse(byte[] bound) {
    ByteBuffer buffer = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> buffer.get() != 0;
      case INT32 -> buffer.getInt();
      case INT64 -> buffer.getLong();
      case FLOAT -> buffer.getFloat();
      case DOUBLE -> buffer.getDouble();
      default -> Binary.fromConstantByteArray(bound);
    };
  }

  private static byte[] bytes(ByteBuffer buffer) {
    return Binary.fromConstantByteBuffer(buffer).getBytes();
  }
}
