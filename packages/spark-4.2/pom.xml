<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.serac</groupId>
    <artifactId>serac-packages</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>serac-spark-4.2_2.13</artifactId>
  <name>Serac for Spark 4.2 and later</name>
  <description>Apache Iceberg tables for Apache Spark 4.2 and later, in one jar.</description>

  <!-- The sources of the other modules, compiled a second time. -->
  <properties>
    <spark.version>${spark-4.2.version}</spark.version>
    <serac.shim>java-spark-4.2</serac.shim>
    <serac.root>${project.basedir}/../..</serac.root>
    <serac.sources.phase>generate-sources</serac.sources.phase>
  </properties>

  <dependencies>
    <dependency>
      <!-- Its libraries, without its classes. -->
      <groupId>dev.serac</groupId>
      <artifactId>serac-connector</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>

    <!-- The connector does not pass on what it expects Spark to provide. -->
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-metastore</artifactId>
      <version>${hive.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-common</artifactId>
      <version>${hive.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.thrift</groupId>
      <artifactId>libthrift</artifactId>
      <version>0.16.0</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>services</id>
            <phase>process-resources</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <resources>
                <resource>
                  <directory>${serac.root}/connector/src/main/resources</directory>
                </resource>
                <resource>
                  <directory>${serac.root}/procedures/src/main/resources</directory>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <!-- Without Error Prone, which has seen these sources in the first build. -->
            <id>default-compile</id>
            <configuration combine.self="override">
              <proc>none</proc>
              <parameters>true</parameters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <!-- The public classes are the same in both builds. -->
            <id>javadoc</id>
            <phase>${serac.publish.phase}</phase>
            <goals>
              <goal>attach-artifact</goal>
            </goals>
            <configuration>
              <artifacts>
                <artifact>
                  <file>${serac.root}/runtime/target/serac-spark-4.1_2.13-${project.version}-javadoc.jar</file>
                  <classifier>javadoc</classifier>
                </artifact>
              </artifacts>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
