package dev.serac.parquet.select;

import dev.serac.expression.Matcher;
import dev.serac.expression.Ranges;
import dev.serac.expression.ValueRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.ColumnOrder;
import org.jspecify.annotations.Nullable;

/** What the statistics of a row group, and those of its pages, say about a filter's columns. */
public final class RowGroupBounds implements Ranges {
  private final RowGroup group;
  private final Map<Integer, StoredValues> stored;
  private final Ranges others;

  /**
   * @param stored the filter's columns that the file holds, by field id
   * @param others answers for the rest
   */
  public RowGroupBounds(RowGroup group, Map<Integer, StoredValues> stored, Ranges others) {
    this.group = group;
    this.stored = stored;
    this.others = others;
  }

  @Override
  public ValueRange of(int fieldId) {
    StoredValues values = stored.get(fieldId);
    if (values == null) {
      return others.of(fieldId);
    }
    ColumnChunkMetaData chunk = group.chunk(values.column());
    Statistics<?> statistics = chunk.getStatistics();
    long nulls = statistics.isNumNullsSet() ? statistics.getNumNulls() : -1;
    if (!statistics.hasNonNullValue()) {
      return nulls == chunk.getValueCount()
          ? ValueRange.ALL_NULL
          : range(values, null, null, nulls);
    }
    return range(values, statistics.getMinBytes(), statistics.getMaxBytes(), nulls);
  }

  /** Clears the rows whose pages cannot match. Columns break their pages at different rows. */
  public void keepPagesThatMightMatch(Matcher matcher, BitSet rows) throws IOException {
    Map<Integer, PageCursor> cursors = new HashMap<>();
    for (int fieldId : matcher.fieldIds()) {
      StoredValues values = stored.get(fieldId);
      if (values != null && hasKnownOrder(values)) {
        ColumnIndex index = group.columnIndex(values.column());
        List<PageLocation> pages = group.pageLocations(values.column());
        if (index != null && pages.size() > 1 && pages.size() == index.getNull_pagesSize()) {
          cursors.put(fieldId, new PageCursor(values, index, pages));
        }
      }
    }
    if (cursors.isEmpty()) {
      return;
    }
    Ranges ofPages =
        fieldId -> {
          PageCursor cursor = cursors.get(fieldId);
          return cursor == null ? of(fieldId) : cursor.range();
        };
    for (int row = rows.nextSetBit(0); row >= 0; ) {
      int end = group.rowCount();
      for (PageCursor cursor : cursors.values()) {
        end = Math.min(end, cursor.moveTo(row));
      }
      if (!matcher.mightMatch(ofPages)) {
        rows.clear(row, end);
      }
      row = rows.nextSetBit(end);
    }
  }

  private static boolean hasKnownOrder(StoredValues values) {
    return values.column().getPrimitiveType().columnOrder().equals(ColumnOrder.typeDefined());
  }

  /** A negative count of nulls is an unknown one. Parquet's bounds never tell of NaN. */
  private static ValueRange range(
      StoredValues values, byte @Nullable [] lower, byte @Nullable [] upper, long nulls) {
    return ValueRange.between(
        lower == null ? null : values.decode(lower),
        upper == null ? null : values.decode(upper),
        nulls != 0 && values.column().getMaxDefinitionLevel() > 0,
        values.type().isFloatingPoint());
  }

  private final class PageCursor {
    private final StoredValues values;
    private final ColumnIndex index;
    private final List<PageLocation> pages;
    private int page;

    PageCursor(StoredValues values, ColumnIndex index, List<PageLocation> pages) {
      this.values = values;
      this.index = index;
      this.pages = pages;
    }

    /** Goes on to the page of a row, and returns the row after that page. */
    int moveTo(int row) {
      while (group.endRow(pages, page) <= row) {
        page++;
      }
      return group.endRow(pages, page);
    }

    ValueRange range() {
      long nulls = index.isSetNull_counts() ? index.null_counts.get(page) : -1;
      if (!index.null_pages.get(page)) {
        return RowGroupBounds.range(
            values, bytes(index.min_values.get(page)), bytes(index.max_values.get(page)), nulls);
      }
      // Writers with statistics turned off have marked every page as null.
      long rowCount = group.endRow(pages, page) - pages.get(page).first_row_index;
      return nulls == rowCount ? ValueRange.ALL_NULL : ValueRange.UNKNOWN;
    }

    private static byte[] bytes(ByteBuffer shared) {
      byte[] bytes = new byte[shared.remaining()];
      shared.get(shared.position(), bytes);
      return bytes;
    }
  }
}
