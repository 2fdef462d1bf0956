package dev.serac.storage.s3;

import com.google.common.io.ByteStreams;
import dev.serac.error.SeracException;
import dev.serac.storage.Locations;
import dev.serac.storage.StorageErrors;
import dev.serac.storage.StoreSettings;
import dev.serac.storage.hadoop.HadoopPaths;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.net.URI;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.GlobalStorageStatistics;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StorageStatistics;
import org.apache.hadoop.fs.s3a.Constants;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.S3AStorageStatistics;
import org.apache.hadoop.fs.s3a.api.RequestFactory;
import software.amazon.awssdk.core.exception.NonRetryableException;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * A bucket's S3A file system. Reads go straight to its client: S3A's streams would first ask for an
 * unknown length, and read past the range. It is closed once nothing refers to it.
 */
final class S3Bucket {
  private static final int RANGE_NOT_SATISFIABLE = 416;
  private static final Cleaner CLOSER = Cleaner.create();

  private final S3AFileSystem fileSystem = new S3AFileSystem();
  private final S3Client client;

  S3Bucket(StoreSettings settings, String root) throws IOException {
    String name = Locations.parse(root).authority();
    if (!name.matches("[a-zA-Z0-9][a-zA-Z0-9.-]*") || URI.create(root).getHost() == null) {
      throw S3Errors.badBucket(name);
    }
    // S3A enters itself in a register of the whole JVM, and takes what it finds there for its own.
    StorageStatistics registered = GlobalStorageStatistics.INSTANCE.get(S3AStorageStatistics.NAME);
    if (registered != null && !(registered instanceof S3AStorageStatistics)) {
      throw S3Errors.loadedTwice();
    }
    fileSystem.initialize(URI.create("s3a://" + name), S3Options.translate(settings, name));
    this.client = fileSystem.getS3AInternals().getAmazonS3Client("Serac");
    S3AFileSystem toClose = fileSystem;
    CLOSER.register(this, () -> IOUtils.closeQuietly(toClose));
  }

  S3AFileSystem fileSystem() {
    return fileSystem;
  }

  S3Client client() {
    return client;
  }

  RequestFactory requests() {
    return fileSystem.getRequestFactory();
  }

  /** Whether the store itself refuses to overwrite, which saves asking it first. */
  boolean createsConditionally() {
    return fileSystem.getConf().getBoolean(Constants.FS_S3A_CONDITIONAL_CREATE_ENABLED, true);
  }

  /** Empty where Hadoop's path would name another object: it drops {@code //} and {@code ..}. */
  Optional<Path> exactPath(String location) {
    Path path = HadoopPaths.of(fileSystem, location);
    return Optional.of(path).filter(found -> fileSystem.pathToKey(found).equals(key(location)));
  }

  HeadObjectResponse head(String location) {
    return client.headObject(requests().newHeadObjectRequestBuilder(key(location)).build());
  }

  byte[] readAll(String location) {
    GetObjectRequest request = requests().newGetObjectRequestBuilder(key(location)).build();
    try {
      return get(
          request,
          (response, content) -> {
            StorageErrors.checkFitsInMemory(location, response.contentLength());
            return content.readAllBytes();
          });
    } catch (NonRetryableException failure) {
      throw failure.getCause() instanceof SeracException tooLarge ? tooLarge : failure;
    }
  }

  /** Returns how many bytes there were, which is fewer than asked if the object ends early. */
  int read(String location, long position, byte[] into, int offset, int length) {
    GetObjectRequest request =
        requests()
            .newGetObjectRequestBuilder(key(location))
            .range("bytes=" + position + "-" + (position + length - 1))
            .build();
    try {
      return get(request, (response, content) -> ByteStreams.read(content, into, offset, length));
    } catch (S3Exception failure) {
      if (failure.statusCode() == RANGE_NOT_SATISFIABLE) {
        return 0;
      }
      throw failure;
    }
  }

  static String key(String location) {
    String path = Locations.parse(location).path();
    return path.startsWith("/") ? path.substring(1) : path;
  }

  private <T> T get(GetObjectRequest request, ResponseTransformer<GetObjectResponse, T> reader) {
    return client.getObject(
        request,
        (response, content) -> {
          try {
            return reader.transform(response, content);
          } catch (IOException brokenOff) {
            throw RetryableException.create("The reply broke off", brokenOff);
          }
        });
  }
}
