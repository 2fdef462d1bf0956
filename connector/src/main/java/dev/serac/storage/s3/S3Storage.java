package dev.serac.storage.s3;

import static org.apache.hadoop.fs.Options.CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE;

import dev.serac.storage.FileTree;
import dev.serac.storage.InputFile;
import dev.serac.storage.Locations;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import dev.serac.storage.StorageErrors;
import dev.serac.storage.StoreSettings;
import dev.serac.storage.hadoop.FileSystems;
import dev.serac.storage.hadoop.HadoopFileTree;
import dev.serac.storage.hadoop.HadoopPaths;
import dev.serac.storage.hadoop.RemoteInputFile;
import dev.serac.storage.hadoop.StreamOutputFile;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.Constants;
import org.apache.hadoop.fs.s3a.RemoteFileChangedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** One S3 bucket, under any of the schemes {@code s3}, {@code s3a} and {@code s3n}. */
public final class S3Storage implements Storage {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(S3Storage.class);
  private static final FileSystems<S3Bucket> BUCKETS = new FileSystems<>(Duration.ofMinutes(15));

  /** An object's metadata key that tells which upload made it. */
  private static final String UPLOAD_ID = "serac-upload";

  private final StoreSettings settings;
  private final String root;
  // Keeps the client open for as long as a call or an upload of this storage is under way.
  private transient volatile @Nullable S3Bucket inUse;

  public S3Storage(StoreSettings settings, String root) {
    this.settings = settings;
    this.root = root;
  }

  @Override
  public byte[] readAll(String location) {
    return call("read", location, bucket -> bucket.readAll(location));
  }

  @Override
  public InputFile open(String location, long lengthBytes) {
    return new RemoteInputFile(location, lengthBytes) {
      @Override
      protected void fetch(long position, byte[] into, int offset, int length) {
        int read =
            call("read", location, bucket -> bucket.read(location, position, into, offset, length));
        if (read < length) {
          throw StorageErrors.readFailed(location, position, length, new EOFException());
        }
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public long length(String location) {
    return call("read", location, bucket -> bucket.head(location).contentLength());
  }

  @Override
  public OutputFile create(String location) {
    return call(
        "create",
        location,
        bucket -> {
          Path path = bucket.exactPath(location).orElseThrow(() -> S3Errors.oddKey(location));
          String uploadId = UUID.randomUUID().toString();
          FSDataOutputStreamBuilder<?, ?> file = bucket.fileSystem().createFile(path);
          file.create().overwrite(false).recursive();
          file.opt(Constants.FS_S3A_CREATE_HEADER + "." + UPLOAD_ID, uploadId);
          file.opt(FS_OPTION_CREATE_CONDITIONAL_OVERWRITE, bucket.createsConditionally());
          return new Upload(location, file.build(), uploadId);
        });
  }

  @Override
  public List<String> delete(Collection<String> locations) {
    try {
      return new S3Deletes(bucket(), settings).delete(locations);
    } catch (IOException | SdkException failure) {
      LOG.warn("Cannot delete {} files in {}: {}", locations.size(), root, failure.toString());
      return List.copyOf(locations);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void list(String folder, Consumer<Entry> visitor) {
    try {
      if (bucket().exactPath(Locations.trim(folder)).isEmpty()) {
        throw S3Errors.oddKey(folder);
      }
      HadoopPaths.list(bucket().fileSystem(), folder, visitor);
    } catch (IOException | SdkException failure) {
      throw S3Errors.failed(settings, "list", folder, failure);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  public FileTree tree() {
    return new HadoopFileTree(() -> bucket().fileSystem());
  }

  private <T> T call(String action, String location, IOFunction<S3Bucket, T> request) {
    try {
      return request.apply(bucket());
    } catch (IOException | SdkException failure) {
      throw S3Errors.failed(settings, action, location, failure);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private S3Bucket bucket() throws IOException {
    S3Bucket bucket = inUse;
    if (bucket == null) {
      bucket = BUCKETS.get(settings, root, () -> new S3Bucket(settings, root));
      inUse = bucket;
    }
    return bucket;
  }

  /** S3 shows nothing of an upload until it is complete. */
  private final class Upload extends StreamOutputFile {
    private final String uploadId;
    private boolean completed;

    Upload(String location, FSDataOutputStream stream, String uploadId) {
      super(location, stream);
      this.uploadId = uploadId;
    }

    @Override
    protected void finish(FSDataOutputStream stream) throws IOException {
      try {
        stream.close();
      } catch (RemoteFileChangedException | FileNotFoundException clash) {
        // After a lost reply, the retry meets our own object, or finds its upload finished.
        if (!isOurs()) {
          throw clash instanceof RemoteFileChangedException
              ? new FileAlreadyExistsException(location())
              : clash;
        }
      }
      completed = true;
    }

    @Override
    protected RuntimeException explain(IOException failure) {
      return S3Errors.failed(settings, "write", location(), failure);
    }

    @Override
    protected void discard(FSDataOutputStream stream) {
      if (completed) {
        delete(List.of(location()));
      } else {
        stream.abort();
        IOUtils.closeQuietly(stream);
      }
    }

    private boolean isOurs() throws IOException {
      try {
        return uploadId.equals(bucket().head(location()).metadata().get(UPLOAD_ID));
      } catch (NoSuchKeyException missing) {
        return false;
      } catch (SdkException failure) {
        throw new IOException(failure);
      }
    }
  }
}
