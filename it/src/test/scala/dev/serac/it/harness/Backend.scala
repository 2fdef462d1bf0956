package dev.serac.it.harness

/** A catalog and a store, as the options that a user would write. */
trait Backend {
  def options: Map[String, String]

  /** The same catalog and store, for Apache Iceberg. */
  def apacheOptions: Map[String, String] = options
}

object Backend {
  private val Jdbc = Map(
    "catalog-impl" -> "org.apache.iceberg.jdbc.JdbcCatalog",
    "jdbc.schema-version" -> "V1"
  )

  /** `-Dserac.it.backend=stand` moves every suite that has no preference to the stand. */
  def default: Backend = sys.props.getOrElse("serac.it.backend", "local") match {
    case "local" => local
    case "stand" => stand
    case "rest" => rest
    case "hive" => hive
    case other => sys.error(s"serac.it.backend is '$other'. Use local, stand, rest or hive.")
  }

  /** SQLite and the local disk. */
  object local extends Backend {
    override lazy val options: Map[String, String] = Jdbc ++ Map(
      "uri" -> s"jdbc:sqlite:${Harness.scratch}/catalog.db",
      "warehouse" -> s"${Harness.scratch}/warehouse"
    )
  }

  /** Apache Iceberg's reference REST server and the local disk. */
  object rest extends Backend {
    override lazy val options: Map[String, String] =
      Map("type" -> "rest", "uri" -> s"http://127.0.0.1:${JavaServers.rest()}")
  }

  /** A Thrift metastore and the local disk. */
  object hive extends Backend {
    override lazy val options: Map[String, String] = Map(
      "type" -> "hive",
      "uri" -> s"thrift://127.0.0.1:${JavaServers.hive()}",
      "warehouse" -> s"file:${Harness.scratch}/hive"
    )
  }

  /** Folders on the local disk. */
  object hadoop extends Backend {
    override lazy val options: Map[String, String] =
      Map("type" -> "hadoop", "warehouse" -> s"${Harness.scratch}/folders")
  }

  /** Folders on HDFS. */
  object hdfs extends Backend {
    override lazy val options: Map[String, String] =
      Map("type" -> "hadoop", "warehouse" -> s"${JavaServers.hdfs()}/warehouse")
  }

  /** PostgreSQL and MinIO, each started at first use. Serac reaches MinIO through the proxy. */
  object stand extends Backend {
    val Bucket = "lakehouse"

    private lazy val postgresPort = Servers.postgres()
    private lazy val minioPort = Servers.minio(Bucket)

    lazy val proxy: S3Proxy = new S3Proxy(minioPort)

    lazy val storeOptions: Map[String, String] = Map(
      "io-impl" -> "org.apache.iceberg.aws.s3.S3FileIO",
      "s3.endpoint" -> s"http://127.0.0.1:${proxy.port}",
      "s3.path-style-access" -> "true",
      "s3.access-key-id" -> Servers.AccessKey,
      "s3.secret-access-key" -> Servers.SecretKey,
      "client.region" -> "us-east-1"
    )

    private lazy val catalogOptions = Jdbc ++ Map(
      "uri" -> s"jdbc:postgresql://127.0.0.1:$postgresPort/postgres",
      "jdbc.user" -> Servers.DatabaseUser,
      "jdbc.password" -> Servers.DatabasePassword,
      "warehouse" -> s"s3a://$Bucket/warehouse"
    )

    override def options: Map[String, String] = catalogOptions ++ storeOptions

    /** Through S3A, which is on the class path already; Apache's S3FileIO needs 69 MB more. */
    override def apacheOptions: Map[String, String] = catalogOptions ++ Map(
      "io-impl" -> "org.apache.iceberg.hadoop.HadoopFileIO",
      "hadoop.fs.s3.impl" -> "org.apache.hadoop.fs.s3a.S3AFileSystem",
      "hadoop.fs.s3a.endpoint" -> s"http://127.0.0.1:$minioPort",
      "hadoop.fs.s3a.endpoint.region" -> "us-east-1",
      "hadoop.fs.s3a.path.style.access" -> "true",
      "hadoop.fs.s3a.access.key" -> Servers.AccessKey,
      "hadoop.fs.s3a.secret.key" -> Servers.SecretKey,
      "hadoop.fs.s3a.buffer.dir" -> s"${Harness.scratch}/s3a"
    )
  }
}
