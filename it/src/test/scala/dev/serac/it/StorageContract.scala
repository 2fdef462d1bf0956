package dev.serac.it

import java.util.UUID

import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.{Random, Using}

import dev.serac.error.{ErrorCode, SeracException}
import dev.serac.storage.{Locations, Storage}
import org.apache.commons.lang3.SerializationUtils
import org.scalactic.source.Position
import org.scalatest.funsuite.AnyFunSuite

/** What every store promises. */
trait StorageContract extends AnyFunSuite {
  def storage: Storage
  def root: String

  def newFolder(): String = Locations.join(root, UUID.randomUUID.toString)
  def newLocation(): String = Locations.join(newFolder(), "data", "file")
  def bytes(length: Int): Array[Byte] = new Random(length).nextBytes(length)

  def written(content: Array[Byte]): String = {
    val location = newLocation()
    storage.write(location, content)
    location
  }

  def listed(folder: String): Map[String, Long] = {
    val found = mutable.Map.empty[String, Long]
    storage.list(folder, entry => found(entry.location) = entry.lengthBytes)
    found.toMap
  }

  def refused(code: ErrorCode, words: String*)(body: => Any)(implicit at: Position): Throwable = {
    val failure = intercept[SeracException](body)
    assert(failure.code == code, failure)
    for (word <- words) assert(failure.getMessage.contains(word))
    failure
  }

  test("a file is read back whole and by range") {
    val content = bytes(700000)
    val location = written(content)

    assert(storage.length(location) == content.length)
    assert(storage.readAll(location).sameElements(content))
    Using.resource(storage.open(location, content.length)) { file =>
      assert(file.read(3, 600000).sameElements(content.slice(3, 600003)))
      assert(file.read(699999, 1).sameElements(content.takeRight(1)))
      assert(file.read(700000, 0).isEmpty)
    }
  }

  test("an empty file is a file") {
    val location = written(Array.empty)

    assert(storage.readAll(location).isEmpty)
    assert(listed(Locations.parent(location)) == Map(location -> 0))
  }

  test("writes and copied ranges land in order") {
    val content = bytes(300000)
    val location = newLocation()

    Using.resources(storage.open(written(content), content.length), storage.create(location)) {
      (source, target) =>
        target.write(7)
        target.copy(source, 10, 200000)
        target.write(content, 0, 100000)
        target.copy(source, 5, 3)
        assert(target.position == 300004)
    }

    val parts = content.slice(10, 200010) ++ content.take(100000) ++ content.slice(5, 8)
    assert(storage.readAll(location).sameElements(7.toByte +: parts))
  }

  test("a file is never overwritten") {
    val location = written(bytes(10))

    refused(ErrorCode.FILE_ALREADY_EXISTS, location)(storage.write(location, bytes(20)))

    assert(storage.readAll(location).sameElements(bytes(10)))
  }

  test("an aborted file leaves nothing, even if it was closed") {
    val folder = newFolder()
    val files = Seq("open", "closed").map(name => storage.create(Locations.join(folder, name)))
    files.foreach(_.write(bytes(100000)))

    files.last.close()
    files.foreach(_.abort())
    files.foreach(_.close())

    assert(listed(folder).isEmpty)
  }

  test("a missing file is named at its first read") {
    val location = newLocation()
    val file = storage.open(location, 10)

    refused(ErrorCode.FILE_NOT_FOUND, location)(file.read(0, 10))
    refused(ErrorCode.FILE_NOT_FOUND, location)(storage.readAll(location))
    refused(ErrorCode.FILE_NOT_FOUND, location)(storage.length(location))
  }

  test("a file that is shorter than recorded is damaged") {
    val location = written(bytes(50000))

    Using.resources(storage.open(location, 100000), storage.create(newLocation())) { (file, copy) =>
      refused(ErrorCode.FILE_DAMAGED, location)(file.read(49990, 20))
      refused(ErrorCode.FILE_DAMAGED, location)(file.read(99992, 8))
      refused(ErrorCode.FILE_DAMAGED, location)(file.read(-4, 8))
      refused(ErrorCode.FILE_DAMAGED, location)(copy.copy(file, 0, 100000))
    }
  }

  test("names are text, and nothing in them is decoded") {
    val folder = Locations.join(newFolder(), "my tables")
    val names = Seq("a b", "a%20b", "a+b", "a%2Fb", "a?b#c", "at=12:30", "a&b=<c>", "__magic")
    val files = names.zipWithIndex.map { case (name, length) =>
      Locations.join(folder, name, "file") -> length.toLong
    }.toMap

    for ((location, length) <- files) storage.write(location, bytes(length.toInt))

    assert(listed(folder) == files)
    for ((location, length) <- files) assert(storage.readAll(location).length == length)
    assert(storage.delete(files.keys.asJavaCollection).isEmpty)
    assert(listed(folder).isEmpty)
  }

  test("a listing holds what is below the folder and nothing beside it") {
    val folder = newFolder()
    for (name <- Seq("t/a", "t/deep/er/b", "t2/c", "t.txt")) {
      storage.write(Locations.join(folder, name), bytes(1))
    }

    assert(listed(s"$folder/t/").keySet == Set(s"$folder/t/a", s"$folder/t/deep/er/b"))
    assert(listed(s"$folder/t.txt").isEmpty)
    assert(listed(s"$folder/missing").isEmpty)
  }

  test("a missing file counts as deleted") {
    assert(storage.delete(Seq(newLocation()).asJava).isEmpty)
    assert(storage.delete(Seq(newLocation(), written(bytes(1))).asJava).isEmpty)
  }

  test("it is small, and works after serialization") {
    val location = written(bytes(5))

    assert(SerializationUtils.serialize(storage).length < 2000)
    assert(SerializationUtils.clone(storage).length(location) == 5)
  }
}
