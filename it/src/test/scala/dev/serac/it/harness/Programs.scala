package dev.serac.it.harness

import java.io.File
import java.nio.file.{Files, Path, Paths}

import scala.sys.process._

/** Finds the servers' programs: on PATH, else installed once from conda-forge. */
private[harness] object Programs {
  private val Installers = Seq("micromamba", "mamba", "conda")

  /** Not under the home folder: for root, PostgreSQL runs as a user who cannot enter that. */
  private val Home = Paths.get("/var/tmp", s"serac-it-${sys.props("user.name")}")

  /** The folder that holds all of these programs, which the conda-forge package provides. */
  def folderOf(condaPackage: String, programs: String*): Path = {
    val prefix = Home.resolve(condaPackage)
    val installed = prefix.resolve("bin")
    (searchPath :+ installed).find(has(_, programs)).getOrElse {
      install(condaPackage, prefix, programs)
      installed
    }
  }

  /** Runs a program to its end, and fails with its output if it fails. */
  def run(command: Seq[String], folder: Path): Unit = {
    val output = new StringBuffer
    if (Process(command, folder.toFile).!(ProcessLogger(line => output.append(s"$line\n"))) != 0) {
      sys.error(s"${command.mkString(" ")} failed:\n$output")
    }
  }

  private def install(condaPackage: String, prefix: Path, programs: Seq[String]): Unit = {
    val installer = Installers.find(name => searchPath.exists(has(_, Seq(name)))).getOrElse {
      sys.error(
        s"The integration tests need ${programs.mkString(" and ")}. Put them on PATH, or install " +
          s"one of ${Installers.mkString(", ")}, with which the tests fetch $condaPackage themselves."
      )
    }
    val channel = Seq("--override-channels", "-c", "conda-forge")
    val create = Seq(installer, "create", "-y", "-p", prefix.toString)
    run(create ++ channel :+ condaPackage, Files.createDirectories(Home))
  }

  private def searchPath: Seq[Path] =
    sys.env.getOrElse("PATH", "").split(File.pathSeparator).toSeq.map(Paths.get(_))

  private def has(folder: Path, programs: Seq[String]): Boolean =
    programs.forall(program => Files.isExecutable(folder.resolve(program)))
}
