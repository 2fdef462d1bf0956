package dev.serac.it.harness

import java.io.ByteArrayInputStream
import java.nio.charset.StandardCharsets.ISO_8859_1
import java.nio.file.{Files, Path}

import scala.jdk.CollectionConverters._
import scala.util.Using

import org.apache.avro.file.DataFileStream
import org.apache.avro.generic.{GenericDatumReader, GenericRecord}
import org.apache.parquet.column.page.{DataPageV1, DataPageV2}
import org.apache.parquet.hadoop.ParquetFileReader
import org.apache.parquet.io.LocalInputFile

/** Searches a local folder as an auditor would: names, raw bytes, and what they decompress to. */
object StoredBytes {
  def holding(text: String, folder: Path): Seq[Path] =
    Using.resource(Files.walk(folder))(_.iterator.asScala.toList).filter { path =>
      path.toString.contains(text) ||
      Files.isRegularFile(path) && contents(path).exists(new String(_, ISO_8859_1).contains(text))
    }

  private def contents(file: Path): LazyList[Array[Byte]] = {
    val raw = Files.readAllBytes(file)
    raw #:: LazyList.from(new String(raw.take(4), ISO_8859_1) match {
      case "PAR1" => pages(file)
      case magic if magic.startsWith("Obj") => blocks(raw)
      case _ => Nil
    })
  }

  private def blocks(avro: Array[Byte]): Seq[Array[Byte]] = {
    val in =
      new DataFileStream(new ByteArrayInputStream(avro), new GenericDatumReader[GenericRecord])
    Iterator.continually(in).takeWhile(_.hasNext).map(_.nextBlock().array.clone).toList
  }

  private def pages(file: Path): Seq[Array[Byte]] =
    Using.resource(ParquetFileReader.open(new LocalInputFile(file))) { reader =>
      val groups = Iterator.continually(reader.readNextRowGroup()).takeWhile(_ != null)
      val columns = reader.getFileMetaData.getSchema.getColumns.asScala
      groups
        .flatMap(group => columns.map(group.getPageReader))
        .flatMap { chunk =>
          val data = Iterator.continually(chunk.readPage()).takeWhile(_ != null).map {
            case page: DataPageV1 => page.getBytes
            case page => page.asInstanceOf[DataPageV2].getData
          }
          (Option(chunk.readDictionaryPage()).map(_.getBytes).iterator ++ data)
            .map(_.toInputStream.readAllBytes())
        }
        .toList
    }
}
