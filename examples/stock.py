"""Keeps a table of stock up to date with a day's deliveries.

docs/installing.md shows how to submit it.
"""

import argparse

from pyspark.sql import SparkSession
from pyspark.sql.functions import col

TABLE = "lakehouse.shop.stock"
COLUMNS = "item STRING, count INT"


def main(warehouse: str) -> None:
    spark = (
        SparkSession.builder.appName("stock")
        .config("spark.sql.extensions", "dev.serac.spark.SeracExtensions")
        .config("spark.sql.catalog.lakehouse", "dev.serac.spark.SeracCatalog")
        .config("spark.sql.catalog.lakehouse.warehouse", warehouse)
        .getOrCreate()
    )

    spark.sql("CREATE NAMESPACE IF NOT EXISTS lakehouse.shop")
    spark.createDataFrame([("bolts", 100), ("nuts", 250)], COLUMNS).writeTo(TABLE).createOrReplace()

    deliveries = spark.createDataFrame([("nuts", 50), ("washers", 400)], COLUMNS)
    (
        deliveries.alias("deliveries")
        .mergeInto(TABLE, col("stock.item") == col("deliveries.item"))
        .whenMatched()
        .update({"count": col("stock.count") + col("deliveries.count")})
        .whenNotMatched()
        .insertAll()
        .merge()
    )

    for item, count in spark.table(TABLE).orderBy("item").collect():
        print(f"{item}: {count}")
    spark.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", help="the folder that holds the catalog and its tables")
    main(parser.parse_args().warehouse)
