package dev.serac.storage.s3;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.serac.format.properties.ValueType;
import dev.serac.storage.StoreSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.BulkDelete;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.Tag;

/** Deletes objects of one bucket, a page to a request. */
final class S3Deletes {
  private static final Logger LOG = LoggerFactory.getLogger(S3Deletes.class);

  /** The codes for which S3 asks that an object of a bulk delete be tried again. */
  private static final List<String> PASSING =
      List.of("InternalError", "SlowDown", "ServiceUnavailable");

  private final S3Bucket bucket;
  private final StoreSettings settings;
  private final List<String> failed = new ArrayList<>();

  S3Deletes(S3Bucket bucket, StoreSettings settings) {
    this.bucket = bucket;
    this.settings = settings;
  }

  /** Returns the locations that are still there. */
  List<String> delete(Collection<String> locations) throws IOException {
    List<Tag> tags = S3ClientSetup.tags(settings, "s3.delete.tags.");
    if (!tags.isEmpty()) {
      locations.forEach(location -> tag(location, tags));
    }
    if (settings.option("s3.delete-enabled", ValueType.BOOLEAN).orElse(true)) {
      failed.clear(); // An object that goes needs no tag.
      try (BulkDelete bulk = bucket.fileSystem().createBulkDelete(new Path("/"))) {
        for (List<String> page : Iterables.partition(locations, bulk.pageSize())) {
          deletePage(bulk, page);
        }
      }
    }
    return failed;
  }

  private void deletePage(BulkDelete bulk, List<String> locations) {
    Map<Path, String> left = new LinkedHashMap<>();
    for (String location : locations) {
      bucket
          .exactPath(location)
          .ifPresentOrElse(path -> left.put(path, location), () -> deleteByKey(location));
    }
    int retries = S3ClientSetup.retryCount(settings, bucket.fileSystem().getConf());
    try {
      for (int attempt = 1; !left.isEmpty(); attempt++) {
        Uninterruptibles.sleepUninterruptibly(
            S3ClientSetup.backoff(settings, 100).computeDelay(attempt));
        List<Map.Entry<Path, String>> errors = bulk.bulkDelete(List.copyOf(left.keySet()));
        left.keySet().retainAll(errors.stream().map(Map.Entry::getKey).collect(toSet()));
        for (Map.Entry<Path, String> error : errors) {
          if (attempt > retries || PASSING.stream().noneMatch(error.getValue()::contains)) {
            Optional.ofNullable(left.remove(error.getKey()))
                .ifPresent(location -> giveUp(location, error.getValue()));
          }
        }
      }
    } catch (IOException failure) {
      LOG.warn("Cannot delete {} files: {}", left.size(), failure.toString());
      failed.addAll(left.values());
    }
  }

  private void deleteByKey(String location) {
    try {
      bucket
          .client()
          .deleteObject(
              bucket.requests().newDeleteObjectRequestBuilder(S3Bucket.key(location)).build());
    } catch (SdkException failure) {
      giveUp(location, failure.toString());
    }
  }

  /** Adds to the object's tags, for a lifecycle rule to act on. */
  private void tag(String location, List<Tag> tags) {
    String name = bucket.fileSystem().getBucket();
    String key = S3Bucket.key(location);
    Set<String> replaced = tags.stream().map(Tag::key).collect(toSet());
    try {
      Stream<Tag> kept =
          bucket.client().getObjectTagging(get -> get.bucket(name).key(key)).tagSet().stream()
              .filter(tag -> !replaced.contains(tag.key()));
      List<Tag> all = Stream.concat(kept, tags.stream()).toList();
      bucket
          .client()
          .putObjectTagging(put -> put.bucket(name).key(key).tagging(set -> set.tagSet(all)));
    } catch (NoSuchKeyException missing) {
      // A missing file counts as deleted.
    } catch (SdkException failure) {
      giveUp(location, failure.toString());
    }
  }

  private void giveUp(String location, String reason) {
    LOG.warn("Cannot delete {}: {}", location, reason);
    failed.add(location);
  }
}
