package dev.serac.it

import java.lang.reflect.InvocationTargetException
import java.net.URLClassLoader
import java.nio.file.Files
import java.util.UUID
import java.util.jar.JarFile

import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.serac.it.harness.{Backend, Harness}
import dev.serac.storage.Storages
import org.apache.hadoop.conf.Configuration
import org.scalatest.funsuite.AnyFunSuite

/** The jar that users add, as `mvn package` has left it. */
class RuntimeJarSuite extends AnyFunSuite {
  private def jar = Harness.runtimeJar

  private lazy val entries: Seq[String] =
    Using.resource(new JarFile(jar.toFile))(_.entries.asScala.map(_.getName).toList)

  test("it has at most 30 MB, and the notices of what is in it") {
    assert(Files.size(jar) <= 30 * 1000 * 1000)
    assert(entries.contains("META-INF/LICENSE") && entries.contains("META-INF/NOTICE"))
  }

  test("no class or service in it can clash with the cluster's") {
    val ours = Seq("dev/serac/", "org/postgresql/", "org/sqlite/")

    assert(entries.filter(name => name.endsWith(".class") && !ours.exists(name.startsWith)).isEmpty)
    assert(entries.filter(_.startsWith("META-INF/services/org.apache.hadoop")).isEmpty)
  }

  private def writeWithANewCopy(location: String): Unit = {
    val withoutSerac = new ClassLoader(getClass.getClassLoader) {
      override def loadClass(name: String, resolve: Boolean): Class[_] =
        if (name.startsWith("dev.serac.")) throw new ClassNotFoundException(name)
        else super.loadClass(name, resolve)
    }
    val loader = new URLClassLoader(Array(jar.toUri.toURL), withoutSerac)
    val hadoop = new Configuration
    // As a cluster has it: the class's name before shading.
    hadoop.set(
      "fs.s3a.aws.credentials.provider",
      "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider"
    )
    val storage = loader
      .loadClass("dev.serac.storage.Storages")
      .getMethod("of", classOf[String], classOf[java.util.Map[_, _]], classOf[Configuration])
      .invoke(null, "c", Backend.stand.storeOptions.asJava, hadoop)
    val methods =
      loader.loadClass("dev.serac.storage.Storage").getMethods.map(m => m.getName -> m).toMap
    methods("write").invoke(storage, location, Array[Byte](1, 2, 3))
  }

  test("one copy of it reaches S3 beside the cluster's hadoop-aws, and a second says why not") {
    val location = s"s3://${Backend.stand.Bucket}/jar/${UUID.randomUUID}"

    writeWithANewCopy(location)
    val refusal = intercept[InvocationTargetException](writeWithANewCopy(s"$location-2")).getCause

    val unshaded = Storages.of("c", Backend.stand.storeOptions.asJava, new Configuration)
    assert(unshaded.length(location) == 3)
    assert(refusal.getMessage.contains("loaded twice") && refusal.getMessage.contains("--jars"))
  }
}
