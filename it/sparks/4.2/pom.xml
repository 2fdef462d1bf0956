<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.serac</groupId>
    <artifactId>serac-it-sparks</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>serac-it-spark-4.2</artifactId>
  <packaging>pom</packaging>
  <name>Serac test Spark 4.2</name>

  <properties>
    <spark.version>${spark-4.2.version}</spark.version>
    <guava.version>33.6.0-jre</guava.version>
  </properties>
</project>
