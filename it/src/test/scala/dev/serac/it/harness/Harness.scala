package dev.serac.it.harness

import java.net.{URL, URLClassLoader}
import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.{Files, Path, Paths}
import java.util.{Collections, Enumeration}

import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.Using

import org.apache.commons.io.FileUtils
import org.apache.hadoop.util.ShutdownHookManager
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.sql.{SparkSession, SparkSessionExtensions}

/** What all suites of a run share: a scratch folder, a SparkContext, and the servers. */
object Harness {
  private val SourceRegister = "META-INF/services/org.apache.spark.sql.sources.DataSourceRegister"

  private val toClose = mutable.Stack.empty[AutoCloseable]

  // Below Spark's own hook, which still needs the scratch folder.
  ShutdownHookManager.get.addShutdownHook(() => stop(), 0)

  lazy val scratch: Path = {
    val folder = Files.createTempDirectory("serac-it-").toRealPath()
    onStop(() => FileUtils.deleteQuietly(folder.toFile))
    folder
  }

  /** Under it, the source `iceberg` is Serac's. */
  private val seracLoader = getClass.getClassLoader

  /** Under it, the source `iceberg` is Apache's, which Apache's own procedures rely on. */
  private lazy val apacheLoader: ClassLoader =
    new URLClassLoader(Array(icebergJar.toUri.toURL), seracLoader) {
      override def getResources(name: String): Enumeration[URL] = {
        val found = super.getResources(name).asScala.toSeq
        val seen = if (name == SourceRegister) found.filterNot(registersSerac) else found
        Collections.enumeration(seen.asJava)
      }
    }

  /** Its executor sees both engines. */
  private lazy val context: SparkContext = withLoader(apacheLoader) {
    val conf = new SparkConf()
      .setMaster("local[2]")
      .setAppName("serac-it")
      .set("spark.driver.host", "127.0.0.1")
      .set("spark.driver.bindAddress", "127.0.0.1")
      .set("spark.plugins", classOf[RunningTasks].getName)
      .set("spark.ui.enabled", "false")
      .set("spark.ui.showConsoleProgress", "false")
      .set("spark.local.dir", scratch.resolve("spark").toString)
      .set("spark.sql.warehouse.dir", scratch.resolve("spark-warehouse").toString)
      .set("spark.sql.shuffle.partitions", "4")
      .set("spark.sql.session.timeZone", "UTC")
      // A class loader for each session would mean compiling all generated code again in each test.
      .set("spark.sql.artifact.isolation.enabled", "false")
    val started = new SparkContext(conf)
    onStop(() => started.stop())
    started
  }

  private lazy val seracRoot = root(seracLoader, Some("dev.serac.spark.SeracExtensions"))
  private val hiveRoots = mutable.Map.empty[String, SparkSession]
  private lazy val plainRoot = root(seracLoader, None)
  private lazy val apacheRoot =
    root(apacheLoader, Some("org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions"))

  /** A new session in which `lakehouse` is a Serac catalog with these options. */
  def serac(options: Map[String, String]): Engine =
    engine("Serac", seracRoot, seracLoader, "dev.serac.spark.SeracCatalog", options)

  def seracWithoutExtensions(options: Map[String, String]): Engine =
    engine("Serac", plainRoot, seracLoader, "dev.serac.spark.SeracCatalog", options)

  /** A new session with Spark's Hive support, whose own catalog also holds Serac's tables. */
  def seracWithHive(metastoreUri: String): Engine = {
    val settings = Map(
      "spark.sql.catalogImplementation" -> "hive",
      "spark.sql.catalog.spark_catalog" -> "dev.serac.spark.SeracSessionCatalog",
      "spark.sql.catalog.spark_catalog.type" -> "hive",
      "hive.metastore.uris" -> metastoreUri,
      "hive.exec.scratchdir" -> scratch.resolve("hive-scratch").toString
    )
    val extensions = Some("dev.serac.spark.SeracExtensions")
    val shared = hiveRoots.getOrElseUpdate(metastoreUri, root(seracLoader, extensions, settings))
    new Engine("Serac", shared.newSession(), seracLoader)
  }

  def apache(options: Map[String, String]): Engine = {
    val uncached = options + ("cache-enabled" -> "false")
    engine("Apache", apacheRoot, apacheLoader, "org.apache.iceberg.spark.SparkCatalog", uncached)
  }

  def onStop(resource: AutoCloseable): Unit = toClose.synchronized(toClose.push(resource))

  def stop(): Unit = toClose.synchronized(while (toClose.nonEmpty) toClose.pop().close())

  private[harness] def withLoader[T](loader: ClassLoader)(body: => T): T = {
    val thread = Thread.currentThread
    val before = thread.getContextClassLoader
    thread.setContextClassLoader(loader)
    try body
    finally thread.setContextClassLoader(before)
  }

  private def root(
      loader: ClassLoader,
      extensions: Option[String],
      settings: Map[String, String] = Map.empty
  ): SparkSession = {
    val builder = SparkSession.builder().master(context.master).config(settings)
    withLoader(loader) {
      for (name <- extensions) {
        val instance = loader.loadClass(name).getConstructor().newInstance()
        builder.withExtensions(instance.asInstanceOf[SparkSessionExtensions => Unit])
      }
      val session = builder.create()
      session.sharedState // It keeps the class loader under which it is first used.
      session
    }
  }

  private def engine(
      name: String,
      root: SparkSession,
      loader: ClassLoader,
      catalogClass: String,
      options: Map[String, String]
  ): Engine = withLoader(loader) {
    val session = root.newSession()
    session.conf.set("spark.sql.catalog.lakehouse", catalogClass)
    for ((key, value) <- options) session.conf.set(s"spark.sql.catalog.lakehouse.$key", value)
    new Engine(name, session, loader)
  }

  private def registersSerac(register: URL): Boolean =
    Using.resource(register.openStream)(in =>
      new String(in.readAllBytes, UTF_8).contains("dev.serac")
    )

  /** The jar that users add. */
  lazy val runtimeJar: Path = {
    val folder = Paths.get(sys.props.getOrElse("serac.it.jars", "../runtime/target/jars"))
    require(Files.isDirectory(folder), s"There is no $folder. `mvn verify` builds it first.")
    val Seq(only) = Using.resource(Files.list(folder))(_.iterator.asScala.toList)
    only.toAbsolutePath
  }

  private[harness] def icebergJar: Path = {
    val jar = Paths.get(sys.props.getOrElse("serac.it.iceberg-jar", "target/judge/iceberg.jar"))
    require(Files.exists(jar), s"Apache Iceberg is not at $jar. `mvn verify` puts it there.")
    jar
  }
}
