<?xml version="1.0" encoding="UTF-8"?>
<!-- Tests log as the program does: -Dwayfield.log=DEBUG and -Dwayfield.log.libraries=INFO show more. -->
<configuration>
  <include resource="dev/wayfield/cli/logging.xml"/>
</configuration>
