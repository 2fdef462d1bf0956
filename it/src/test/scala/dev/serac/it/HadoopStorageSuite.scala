package dev.serac.it

import java.nio.file.Files

import scala.jdk.CollectionConverters._

import dev.serac.error.ErrorCode
import dev.serac.it.harness.Harness
import dev.serac.storage.{Storage, Storages}
import org.apache.hadoop.conf.Configuration

/** Hadoop's ViewFs stands for a file system of the cluster. */
class HadoopStorageSuite extends StorageContract {
  private lazy val options = Map(
    "hadoop.fs.viewfs.mounttable.nodes.link./data" ->
      Files.createDirectories(Harness.scratch.resolve("hadoop")).toUri.toString
  )

  override lazy val storage: Storage = Storages.of("c", options.asJava, new Configuration)
  override def root: String = "viewfs://nodes/data"

  test("a location without a scheme is on Hadoop's default file system") {
    val hadoop = new Configuration
    hadoop.set("fs.defaultFS", "viewfs://nodes")

    assert(Storages.of("c", options.asJava, hadoop).open("/warehouse/file", 1).isRemote)
    assert(!storage.open("/warehouse/file", 1).isRemote)
  }

  test("an unknown scheme is named") {
    refused(ErrorCode.INVALID_SETTING, "scheme 's4'")(storage.readAll("s4://bucket/file"))
  }
}
