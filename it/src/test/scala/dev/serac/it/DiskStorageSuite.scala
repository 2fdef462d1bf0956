package dev.serac.it

import java.nio.file.{Files, Paths}

import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.serac.error.ErrorCode
import dev.serac.it.harness.Harness
import dev.serac.storage.{Locations, Storage, Storages}
import org.apache.hadoop.conf.Configuration

class DiskStorageSuite extends StorageContract {
  override val storage: Storage = Storages.of("c", java.util.Map.of(), new Configuration)
  override def root: String = Harness.scratch.resolve("disk").toString

  test("every spelling of a local path names the same file") {
    val path = written(bytes(3))

    for (prefix <- Seq("file:", "file://", "FILE://localhost")) {
      assert(storage.length(prefix + path) == 3)
    }
    refused(ErrorCode.INVALID_SETTING, "three slashes")(storage.length(s"file:/$path"))
  }

  test("a file that is synced while it grows is whole") {
    val part = bytes(1 << 20)
    val location = newLocation()

    Using.resource(storage.create(location))(file => for (_ <- 1 to 20) file.write(part))

    assert(storage.readAll(location).grouped(part.length).count(_.sameElements(part)) == 20)
  }

  test("Hadoop's checksum file is hidden, and goes with its file") {
    val location = written(bytes(1))
    val checksum = Files.createFile(Paths.get(location).resolveSibling(".file.crc"))

    assert(listed(Locations.parent(location)).keySet == Set(location))
    storage.delete(Seq(location).asJava)
    assert(!Files.exists(checksum))
  }

  test("a listing follows a link to the folder, and no link inside it") {
    val folder = Paths.get(written(bytes(1))).getParent
    Files.createSymbolicLink(folder.resolve("out"), Paths.get(written(bytes(1))).getParent)
    val link = Files.createSymbolicLink(folder.resolveSibling("link"), folder)

    assert(listed(link.toString).keySet == Set(s"$link/file"))
  }

  test("a file where a folder belongs is named") {
    val file = written(bytes(1))

    refused(ErrorCode.INVALID_SETTING, s"$file is a file")(storage.create(s"$file/below"))
  }
}
