package dev.serac.parquet.select;

import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.format.Transform;
import dev.serac.parquet.select.MetadataCache.Sized;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/** What a row group's dictionaries and bloom filters say about the values between its bounds. */
public final class ValueSets {
  /** With more values than this, a bloom filter all but surely has a false positive among them. */
  private static final int MAX_PROBES = 200;

  private static final int MAX_DICTIONARY_BYTES = 128 << 10;

  private final RowGroup group;
  private final Map<Integer, StoredValues> stored;

  /**
   * @param stored the filter's columns that the file holds, by field id
   */
  public ValueSets(RowGroup group, Map<Integer, StoredValues> stored) {
    this.group = group;
    this.stored = stored;
  }

  /** Decides a filter on one column whose every page uses a small dictionary. */
  public boolean dictionaryMightMatch(Matcher matcher) throws IOException {
    StoredValues values =
        matcher.fieldIds().size() == 1 ? stored.get(matcher.fieldIds().iterator().next()) : null;
    if (values == null || matcher.matches(fieldId -> null)) {
      return true;
    }
    ColumnChunkMetaData chunk = group.chunk(values.column());
    EncodingStats encodings = chunk.getEncodingStats();
    if (encodings == null
        || encodings.hasNonDictionaryEncodedPages()
        || chunk.getFirstDataPageOffset() - chunk.getStartingPos() > MAX_DICTIONARY_BYTES) {
      return true;
    }
    DictionaryPage page = new ChunkPages(group, values.column(), null).readDictionaryPage();
    if (page == null) {
      return true;
    }
    Dictionary dictionary = page.getEncoding().initDictionary(values.column(), page);
    for (int id = 0; id <= dictionary.getMaxId(); id++) {
      Object value = values.decode(dictionary, id);
      if (value == null || matcher.matches(fieldId -> value)) {
        return true;
      }
    }
    return false;
  }

  public boolean bloomFiltersMightMatch(Expression filter) throws IOException {
    if (filter instanceof Expression.And and) {
      for (Expression operand : and.operands()) {
        if (!bloomFiltersMightMatch(operand)) {
          return false;
        }
      }
    } else if (filter instanceof Expression.Or or) {
      for (Expression operand : or.operands()) {
        if (bloomFiltersMightMatch(operand)) {
          return true;
        }
      }
      return false;
    } else if (filter instanceof Expression.In in && !in.negated()) {
      return mightHoldAny(in.term(), in.values());
    } else if (filter instanceof Expression.Comparison comparison
        && comparison.operator() == Expression.Operator.EQUAL) {
      return mightHoldAny(comparison.term(), List.of(comparison.value()));
    }
    return true;
  }

  private boolean mightHoldAny(Expression.Term term, List<Object> wanted) throws IOException {
    StoredValues values = stored.get(term.fieldId());
    if (values == null || term.transform() != Transform.IDENTITY || wanted.size() > MAX_PROBES) {
      return true;
    }
    ColumnChunkMetaData chunk = group.chunk(values.column());
    long offset = chunk.getBloomFilterOffset();
    if (offset <= 0) {
      return true;
    }
    byte[] bits = MetadataCache.get(group.file.id, offset, byte[].class, () -> readBits(chunk));
    if (bits.length == 0) {
      return true;
    }
    // The filter has scratch state, so only its bits are shared between tasks.
    BloomFilter filter = new BlockSplitBloomFilter(bits);
    for (Object value : wanted) {
      OptionalLong hash = values.hash(filter, value);
      if (hash.isEmpty() || filter.findHash(hash.getAsLong())) {
        return true;
      }
    }
    return false;
  }

  /** No bits for a kind of filter that we do not know. */
  private Sized<byte[]> readBits(ColumnChunkMetaData chunk) throws IOException {
    FileBytes bytes = group.file.bytes;
    long offset = chunk.getBloomFilterOffset();
    if (chunk.getBloomFilterLength() > 0) {
      bytes.prefetch(List.of(new ByteRange(offset, offset + chunk.getBloomFilterLength())));
    }
    FileBytes.Cursor cursor = bytes.cursor(offset);
    BloomFilterHeader header = Util.readBloomFilterHeader(cursor);
    boolean known =
        header.algorithm.isSetBLOCK()
            && header.hash.isSetXXHASH()
            && header.compression.isSetUNCOMPRESSED();
    byte[] bits = known ? bytes.read(cursor.position(), header.numBytes) : new byte[0];
    return new Sized<>(bits, bits.length);
  }
}
