import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions.col

/**
 * Keeps a table of stock up to date with a day's deliveries. Its one argument is the warehouse.
 * docs/installing.md shows how to build and submit it.
 */
object Stock {
  def main(arguments: Array[String]): Unit = {
    require(arguments.length == 1, "Give the folder of the warehouse as the only argument.")
    val spark = SparkSession
      .builder()
      .appName("stock")
      .config("spark.sql.extensions", "dev.serac.spark.SeracExtensions")
      .config("spark.sql.catalog.lakehouse", "dev.serac.spark.SeracCatalog")
      .config("spark.sql.catalog.lakehouse.warehouse", arguments(0))
      .getOrCreate()
    import spark.implicits._

    spark.sql("CREATE NAMESPACE IF NOT EXISTS lakehouse.shop")
    Seq("bolts" -> 100, "nuts" -> 250)
      .toDF("item", "count")
      .writeTo("lakehouse.shop.stock")
      .createOrReplace()

    Seq("nuts" -> 50, "washers" -> 400)
      .toDF("item", "count")
      .as("deliveries")
      .mergeInto("lakehouse.shop.stock", col("stock.item") === col("deliveries.item"))
      .whenMatched()
      .update(Map("count" -> (col("stock.count") + col("deliveries.count"))))
      .whenNotMatched()
      .insertAll()
      .merge()

    val stock = spark.table("lakehouse.shop.stock").orderBy("item").as[(String, Int)]
    for ((item, count) <- stock.collect()) println(s"$item: $count")
    spark.stop()
  }
}
