<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.serac</groupId>
    <artifactId>serac-packages</artifactId>
    <version>0.1.0</version>
    <relativePath>../packages</relativePath>
  </parent>

  <artifactId>serac-spark-4.1_2.13</artifactId>
  <name>Serac for Spark 4.0 and 4.1</name>
  <description>Apache Iceberg tables for Apache Spark 4.0 and 4.1, in one jar.</description>

  <dependencies>
    <dependency>
      <groupId>dev.serac</groupId>
      <artifactId>serac-connector</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.serac</groupId>
      <artifactId>serac-procedures</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.serac</groupId>
      <artifactId>serac-sql-extensions</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.11.2</version>
        <configuration>
          <!-- The classes that configuration names. All others are internal. -->
          <sourceFileIncludes>
            <include>dev/serac/spark/SeracCatalog.java</include>
            <include>dev/serac/spark/SeracExtensions.java</include>
            <include>dev/serac/spark/SeracSessionCatalog.java</include>
          </sourceFileIncludes>
          <!-- Other classes come from the class path: JDK 17's javadoc fails on their sources. -->
          <additionalOptions>-sourcepath none</additionalOptions>
          <doctitle>Serac ${project.version}</doctitle>
          <windowtitle>Serac ${project.version}</windowtitle>
          <bottom>Licensed under Apache-2.0.</bottom>
          <doclint>none</doclint>
          <quiet>true</quiet>
          <detectOfflineLinks>false</detectOfflineLinks>
        </configuration>
        <executions>
          <execution>
            <phase>${serac.publish.phase}</phase>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>jars</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>${project.groupId}</groupId>
                  <artifactId>${project.artifactId}</artifactId>
                  <version>${project.version}</version>
                  <overWrite>true</overWrite>
                </artifactItem>
              </artifactItems>
              <!-- With no version in its name, a new jar replaces the old one. -->
              <stripVersion>true</stripVersion>
              <outputDirectory>${project.build.directory}/jars</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
