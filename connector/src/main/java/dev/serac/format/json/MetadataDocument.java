package dev.serac.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.io.CountingOutputStream;
import dev.serac.error.SeracException;
import dev.serac.format.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;

/** What the metadata files of tables and views share: gzip, the size limit, and their errors. */
final class MetadataDocument {
  private static final int BUFFER_BYTES = 1 << 16;

  interface Reader<T> {
    T read(JsonParser in) throws IOException;
  }

  interface Writer {
    void write(JsonGenerator out) throws IOException;
  }

  private MetadataDocument() {}

  static <T> T read(String location, byte[] content, Reader<T> reader) {
    try (InputStream stream = open(content);
        JsonParser in = Json.MAPPER.createParser(stream)) {
      T value = reader.read(in);
      // Reading to the end is also what makes gzip verify its checksum.
      if (in.nextToken() != null) {
        throw new IllegalArgumentException("more follows the JSON object");
      }
      return value;
    } catch (StreamConstraintsException e) {
      throw JsonErrors.pastLimit(location, e);
    } catch (IOException | IllegalArgumentException e) {
      throw JsonErrors.damaged(location, e);
    } catch (SeracException e) {
      throw JsonErrors.inFile(location, e);
    }
  }

  /** Readers tell by a file's name whether it is compressed, so the name decides here too. */
  static byte[] write(String location, Writer writer) {
    UnsynchronizedByteArrayOutputStream bytes = UnsynchronizedByteArrayOutputStream.builder().get();
    boolean gzip = location.endsWith(".gz.metadata.json") || location.endsWith(".json.gz");
    try (OutputStream stream = gzip ? new GZIPOutputStream(bytes, BUFFER_BYTES) : bytes;
        CountingOutputStream counted = new CountingOutputStream(stream);
        JsonGenerator out = Json.MAPPER.createGenerator(counted)) {
      writer.write(out);
      out.flush();
      if (counted.getCount() > SizeLimit.METADATA_JSON.bytes()) {
        throw JsonErrors.tooLargeToWrite(location);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static InputStream open(byte[] content) throws IOException {
    InputStream bytes = new ByteArrayInputStream(content);
    boolean gzip = GzipCompressorInputStream.matches(content, content.length);
    return gzip ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes;
  }
}
