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

  <artifactId>serac-packages</artifactId>
  <packaging>pom</packaging>
  <name>Serac packages</name>
  <description>How each build becomes one jar, with its sources and a POM without dependencies.</description>

  <properties>
    <serac.root>${project.basedir}/..</serac.root>
    <!-- A build that takes its classes from the modules adds the sources only to publish them. -->
    <serac.sources.phase>${serac.publish.phase}</serac.sources.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <version>${hadoop.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>${serac.root}</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
          <include>NOTICE</include>
        </includes>
      </resource>
    </resources>
    <pluginManagement>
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
                <createDependencyReducedPom>false</createDependencyReducedPom>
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
                    <pattern>org.apache.hadoop</pattern>
                    <shadedPattern>dev.serac.shaded.org.apache.hadoop</shadedPattern>
                    <includes>
                      <include>org.apache.hadoop.fs.VectoredReadUtils*</include>
                      <include>org.apache.hadoop.fs.impl.LeakReporter</include>
                      <include>org.apache.hadoop.util.ConfigurationHelper</include>
                      <include>org.apache.hadoop.util.functional.RunnableRaisingIOE</include>
                    </includes>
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
                  <filter>
                    <!-- What hadoop-aws needs and Spark 4.0's older Hadoop lacks. Relocated above. -->
                    <artifact>org.apache.hadoop:hadoop-client-api</artifact>
                    <includes>
                      <include>org/apache/hadoop/fs/VectoredReadUtils*</include>
                      <include>org/apache/hadoop/fs/impl/LeakReporter.class</include>
                      <include>org/apache/hadoop/util/ConfigurationHelper.class</include>
                      <include>org/apache/hadoop/util/functional/RunnableRaisingIOE.class</include>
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
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <executions>
            <execution>
              <id>sources</id>
              <phase>${serac.sources.phase}</phase>
              <goals>
                <goal>add-source</goal>
              </goals>
              <configuration>
                <sources>
                  <source>${serac.root}/connector/src/main/java</source>
                  <source>${serac.root}/connector/src/main/${serac.shim}</source>
                  <source>${serac.root}/procedures/src/main/java</source>
                  <source>${serac.root}/sql-extensions/src/main/java</source>
                  <source>${serac.root}/sql-extensions/src/main/${serac.shim}</source>
                </sources>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.3.1</version>
          <executions>
            <execution>
              <phase>${serac.publish.phase}</phase>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
