package dev.wayfield.streams.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstanceIdentityTest {
  @Test
  void instancesThatShareAFolderDifferAndARestartGetsItsNameBack(@TempDir Path folder)
      throws IOException {
    InstanceIdentity first = InstanceIdentity.claim(folder);
    try (InstanceIdentity second = InstanceIdentity.claim(folder)) {
      assertThat(second.name()).isNotEqualTo(first.name());
      first.close();
      try (InstanceIdentity restarted = InstanceIdentity.claim(folder)) {
        assertThat(restarted.name()).isEqualTo(first.name());
      }
    }
  }
}
