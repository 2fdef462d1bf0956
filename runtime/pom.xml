<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.serac</groupId>
    <artifactId>serac-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>serac-spark-4.1_2.13</artifactId>
  <name>Serac for Spark 4.1</name>
  <description>The one jar that a Spark user adds.</description>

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
    <resources>
      <resource>
        <directory>..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
          <include>NOTICE</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar again. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <excludes>
                  <!-- Spark ships these. -->
                  <exclude>org.slf4j:*</exclude>
                  <exclude>commons-codec:*</exclude>
                  <exclude>commons-logging:*</exclude>
                </excludes>
              </artifactSet>
              <!-- A cluster may have its own hadoop-aws and AWS SDK, of any version. -->
              <relocations>
                <relocation>
                  <pattern>org.apache.hadoop.fs.s3a</pattern>
                  <shadedPattern>dev.serac.shaded.org.apache.hadoop.fs.s3a</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.hadoop.fs.s3native</pattern>
                  <shadedPattern>dev.serac.shaded.org.apache.hadoop.fs.s3native</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>software.amazon</pattern>
                  <shadedPattern>dev.serac.shaded.software.amazon</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.reactivestreams</pattern>
                  <shadedPattern>dev.serac.shaded.org.reactivestreams</shadedPattern>
                </relocation>
                <!-- Where hadoop-aws expects the SDK's HTTP client to be. -->
                <relocation>
                  <pattern>org.apache.http</pattern>
                  <shadedPattern>dev.serac.shaded.software.amazon.awssdk.thirdparty.org.apache.http</shadedPattern>
                </relocation>
                <!-- The names under which S3A enters Hadoop's JVM-wide statistics and metrics. -->
                <relocation>
                  <pattern>^(S3AStorageStatistics|S3AMetrics|s3a-file-system)$</pattern>
                  <shadedPattern>Serac$1</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/maven/**/pom.*</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>codegen-resources/**</exclude>
                    <exclude>VersionInfo.java</exclude>
                    <!-- It names a class as it was before shading, and only sets a user agent. -->
                    <exclude>**/execution.interceptors</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Hadoop must not discover our copy and use it for the cluster's own work. -->
                  <artifact>org.apache.hadoop:hadoop-aws</artifact>
                  <includes>
                    <include>org/apache/hadoop/fs/s3a/**</include>
                    <include>org/apache/hadoop/fs/s3native/**</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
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
