package dev.serac.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class LocationsTest {
  @Test
  void namesAreJoinedByOneSlash() {
    assertEquals("s3://b/w/t/data", Locations.join("s3://b/w//", "t/", "/data"));
    assertEquals("s3://b/t", Locations.join("s3://b", "t"));
    assertEquals("/t", Locations.join("/", "t"));
    assertEquals("file:///t", Locations.join("file:///", "t"));
  }

  @Test
  void aLocationHasANameAndAParent() {
    assertEquals("a%2Fb", Locations.name("s3://b/w/a%2Fb/"));
    assertEquals("s3://b/w", Locations.parent("s3://b/w/t/"));
    assertEquals("s3://b", Locations.parent("s3://b/w"));
    assertEquals("/", Locations.parent("/w"));
  }

  @Test
  void spellingsOfOneFileAreNormalisedAlike() {
    assertEquals("s3://b/K%20", Locations.normalise("S3A://b/K%20/"));
    assertEquals("s3://b/k", Locations.normalise("s3n://b/k"));
    assertEquals("file:/a/b c", Locations.normalise("/a//x/../b c/"));
    assertEquals("file:/a/b", Locations.normalise("file:///a/b"));
    assertEquals("hdfs://nn:8020/a", Locations.normalise("hdfs://nn:8020/a"));
  }

  @Test
  void aFolderContainsOnlyWholeNames() {
    assertTrue(Locations.contains("s3://b/t/", "s3a://b/t/data/f"));
    assertTrue(Locations.contains("s3://b/t", "s3://b/t"));
    assertTrue(Locations.contains("/", "file:/t"));
    assertFalse(Locations.contains("s3://b/t", "s3://b/t2/f"));
    assertFalse(Locations.contains("s3://b", "s3://b2/f"));
    assertFalse(Locations.contains("/w/t", "/w/t/../u/f"));
    assertTrue(Locations.overlap("/w/t/data", "file:/w/t"));
  }

  @Test
  void aStoreIsADiskABucketOrAFileSystem() {
    assertTrue(Locations.sameStore("s3://b/x", "s3a://b/y"));
    assertTrue(Locations.sameStore("/x", "file:///y"));
    assertFalse(Locations.sameStore("s3://b/x", "s3://c/x"));
    assertFalse(Locations.sameStore("hdfs://b/x", "s3://b/x"));
  }
}
