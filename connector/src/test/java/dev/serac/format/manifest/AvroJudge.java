package dev.serac.format.manifest;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Avro's own reader and writer, to check our files and to stand in for other engines. */
final class AvroJudge {
  private AvroJudge() {}

  static List<GenericRecord> records(byte[] file) throws IOException {
    List<GenericRecord> records = new ArrayList<>();
    try (var in =
        new DataFileStream<GenericRecord>(
            new ByteArrayInputStream(file), new GenericDatumReader<>())) {
      in.forEach(records::add);
    }
    return records;
  }

  /** The same records without our header, under a schema whose JSON may be changed. */
  static byte[] rewritten(byte[] file, CodecFactory codec, UnaryOperator<String> change)
      throws IOException {
    List<GenericRecord> records = records(file);
    Schema original = records.get(0).getSchema();
    Schema changed =
        new Schema.Parser(NameValidator.NO_VALIDATION).parse(change.apply(original.toString()));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      writer.setCodec(codec).create(changed, out);
      for (GenericRecord record : records) {
        writer.append(record);
      }
    }
    return out.toByteArray();
  }
}
