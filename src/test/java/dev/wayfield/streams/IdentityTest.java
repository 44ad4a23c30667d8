package dev.wayfield.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityTest {
  @Test
  void instancesThatShareAFolderDifferAndARestartGetsItsNameBack(@TempDir Path folder)
      throws IOException {
    Identity first = Identity.claim(folder);
    try (Identity second = Identity.claim(folder)) {
      assertThat(second.name()).isNotEqualTo(first.name());
      first.close();
      try (Identity restarted = Identity.claim(folder)) {
        assertThat(restarted.name()).isEqualTo(first.name());
      }
    }
  }
}
