<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.personaunit</groupId>
    <artifactId>personaunit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>personaunit-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>PersonaUnit Maven plugin</name>
  <description>Runs PersonaUnit suites, and fails the build unless each one passed.</description>

  <prerequisites>
    <maven>${maven-api.version}</maven>
  </prerequisites>

  <properties>
    <maven-api.version>3.8.7</maven-api.version>
    <plugin-tools.version>3.16.0</plugin-tools.version>
    <module.name>dev.personaunit.maven</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.personaunit</groupId>
      <artifactId>personaunit-framework</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>personaunit</goalPrefix>
          <helpPackageName>dev.personaunit.maven</helpPackageName>
        </configuration>
        <executions>
          <execution>
            <id>help</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
          </execution>
          <!-- Without this, `mvn compile` finds no descriptor for the examples that use the plugin in this reactor. -->
          <execution>
            <id>descriptor-for-reactor</id>
            <phase>compile</phase>
            <goals>
              <goal>descriptor</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
