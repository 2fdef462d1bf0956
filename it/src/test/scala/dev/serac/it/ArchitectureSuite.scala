package dev.serac.it

import scala.jdk.CollectionConverters._

import com.tngtech.archunit.ArchConfiguration
import com.tngtech.archunit.base.DescribedPredicate.alwaysTrue
import com.tngtech.archunit.core.domain.JavaClass
import com.tngtech.archunit.core.domain.properties.HasName.Predicates.name
import com.tngtech.archunit.core.importer.ClassFileImporter
import com.tngtech.archunit.core.importer.ImportOption.Predefined.DO_NOT_INCLUDE_TESTS
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices
import org.scalatest.funsuite.AnyFunSuite

class ArchitectureSuite extends AnyFunSuite {

  /** Each may use only those before it. */
  private val Core =
    Seq("error", "format", "expression", "storage", "parquet", "catalog", "scan", "commit")
  private val Layers = Core ++ Seq("spark", "procedures", "extensions")

  /** Users name it in `dev.serac.spark`, but it is the door to the last layer. */
  private val Extensions = "dev.serac.spark.SeracExtensions"

  // Reading all of Spark's classes that ours name would be slow.
  ArchConfiguration.get.setResolveMissingDependenciesFromClassPath(false)

  private lazy val classes = new ClassFileImporter()
    .withImportOption(DO_NOT_INCLUDE_TESTS)
    .withImportOption(location => !location.contains("/dev/serac/it/"))
    .importPackages("dev.serac")

  private def packages(layers: Seq[String]) = layers.map(layer => s"dev.serac.$layer..")

  test("every package is in a layer") {
    assert(classes.asScala.map(_.getPackageName.split('.')(2)).toSet - "shell" == Layers.toSet)
  }

  test("a layer uses only those before it") {
    for (layer +: later <- Layers.tails if later.nonEmpty) {
      noClasses.that
        .resideInAnyPackage(packages(Seq(layer)): _*)
        .and
        .doNotHaveFullyQualifiedName(Extensions)
        .should
        .dependOnClassesThat
        .resideInAnyPackage(packages(later): _*)
        .check(classes)
    }
  }

  test("the core knows neither Spark nor Scala") {
    noClasses.that
      .resideInAnyPackage(packages(Core): _*)
      .should
      .dependOnClassesThat
      .resideInAnyPackage("org.apache.spark..", "scala..")
      .check(classes)
  }

  test("packages side by side have no cycles") {
    val parents = classes.asScala.map(_.getPackageName.split('.').init.mkString(".")).toSet
    for (parent <- parents) {
      slices
        .matching(s"$parent.(*)..")
        .should
        .beFreeOfCycles
        .ignoreDependency(name(Extensions), alwaysTrue[JavaClass])
        .check(classes)
    }
  }

  test("only storage knows the AWS SDK and S3A") {
    noClasses.that
      .resideOutsideOfPackages("dev.serac.storage..", "dev.serac.catalog.rest..")
      .should
      .dependOnClassesThat
      .resideInAnyPackage("software.amazon..", "org.apache.hadoop.fs.s3a..")
      .check(classes)
  }
}
