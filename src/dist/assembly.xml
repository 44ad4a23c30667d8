<?xml version="1.0" encoding="UTF-8"?>
<!-- The packaged program: target/wayfield, with each dependency as its own jar. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>program</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/dist/bin/wayfield</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>LICENSE</source>
    </file>
    <file>
      <source>${project.build.directory}/THIRD-PARTY.txt</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>schemas</directory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
