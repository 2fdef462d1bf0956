<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.serac</groupId>
    <artifactId>serac-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>serac-spark-4.0_2.13</artifactId>
  <packaging>pom</packaging>
  <name>Serac for Spark 4.0</name>
  <description>Another name for the build that Spark 4.0 shares with 4.1.</description>

  <distributionManagement>
    <relocation>
      <artifactId>serac-spark-4.1_2.13</artifactId>
      <message>Spark 4.0 and 4.1 share one jar.</message>
    </relocation>
  </distributionManagement>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
