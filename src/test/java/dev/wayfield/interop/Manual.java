package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the manual's Java, so that tests can compile it. */
final class Manual {
  private Manual() {}

  /** The first block of Java under a heading. */
  static String javaUnder(String page, String heading) throws IOException {
    Matcher block =
        Pattern.compile("(?s)" + heading + "\n.*?```java\n(.*?)```")
            .matcher(Files.readString(Path.of(page)));
    assertThat(block.find()).as("%s has Java under '%s'", page, heading).isTrue();
    return block.group(1);
  }
}
