<?xml version="1.0" encoding="UTF-8"?>
<!-- Logs go to stderr. Libraries are silent without the verbose flag: Wayfield reports their faults itself. -->
<configuration>
  <!--
    Messages quote users' text. So control characters, line separators and direction marks become
    spaces, and a stack trace is indented: only a true log line can start at the margin.
  -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}: %replace(%msg){'[\p{C}\p{Zl}\p{Zp}]', ' '}%n%replace(%replace(%ex{${wayfield.log.depth:-5}}){'(?![\n\t])[\p{C}\p{Zl}\p{Zp}]', ' '}){'(?m)^', '  '}%nopex</pattern>
    </encoder>
  </appender>
  <logger name="dev.wayfield" level="${wayfield.log:-WARN}"/>
  <root level="${wayfield.log.libraries:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
