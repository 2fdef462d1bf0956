package dev.serac.spark.read;

import dev.serac.format.Field;
import dev.serac.format.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Parquet files from another writer than ours. */
final class ParquetMrFiles {
  private ParquetMrFiles() {}

  static byte[] write(
      String columns,
      UnaryOperator<ExampleParquetWriter.Builder> settings,
      List<Consumer<Group>> rows) {
    MessageType schema = MessageTypeParser.parseMessageType("message table {" + columns + "}");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(into(bytes))
            .withConf(new Configuration(false))
            .withType(schema);
    try (ParquetWriter<Group> writer = settings.apply(builder).build()) {
      for (Consumer<Group> row : rows) {
        Group group = new SimpleGroup(schema);
        row.accept(group);
        writer.write(group);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Fills a struct in the standard layout. Structs and lists are Lists, maps are Maps. */
  static void fill(Group group, List<Field> fields, List<?> values) {
    for (int i = 0; i < fields.size(); i++) {
      put(group, i, fields.get(i).type(), values.get(i));
    }
  }

  /** As PyArrow writes by default. */
  static byte[] withoutPageIndexes(byte[] file) {
    int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    int start = file.length - 8 - length;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(file, 0, start);
    try {
      FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, start, length));
      footer.row_groups.stream()
          .flatMap(group -> group.columns.stream())
          .forEach(
              chunk -> {
                chunk.unsetOffset_index_offset();
                chunk.unsetOffset_index_length();
                chunk.unsetColumn_index_offset();
                chunk.unsetColumn_index_length();
              });
      Util.writeFileMetaData(footer, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.writeBytes(
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(out.size() - start).array());
    out.write(file, file.length - 4, 4);
    return out.toByteArray();
  }

  private static void put(Group group, int index, Type type, Object value) {
    if (value == null) {
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> group.add(index, (Boolean) value);
      case INT -> group.add(index, (Integer) value);
      case LONG -> group.add(index, (Long) value);
      case DOUBLE -> group.add(index, (Double) value);
      case STRING -> group.add(index, (String) value);
      case DECIMAL -> group.add(index, ((BigDecimal) value).unscaledValue().longValueExact());
      case STRUCT -> fill(group.addGroup(index), type.fields(), (List<?>) value);
      case LIST -> {
        Group list = group.addGroup(index);
        ((List<?>) value)
            .forEach(element -> put(list.addGroup(0), 0, type.fields().get(0).type(), element));
      }
      case MAP -> {
        Group map = group.addGroup(index);
        ((Map<?, ?>) value)
            .forEach((k, v) -> fill(map.addGroup(0), type.fields(), Arrays.asList(k, v)));
      }
      default -> throw new IllegalArgumentException(type.toString());
    }
  }

  private static OutputFile into(ByteArrayOutputStream bytes) {
    return new OutputFile() {
      @Override
      public PositionOutputStream create(long blockSize) {
        return new DelegatingPositionOutputStream(bytes) {
          @Override
          public long getPos() {
            return bytes.size();
          }
        };
      }

      @Override
      public PositionOutputStream createOrOverwrite(long blockSize) {
        return create(blockSize);
      }

      @Override
      public boolean supportsBlockSize() {
        return false;
      }

      @Override
      public long defaultBlockSize() {
        return 0;
      }
    };
  }
}
