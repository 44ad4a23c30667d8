package dev.wayfield.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.client.Cluster;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ClusterOptionsTest {
  private static Cluster parse(String... args) {
    return CommandLine.populateCommand(new ClusterOptions(), args).cluster();
  }

  @Test
  void aFlagWinsOverTheFileAndEachClientGetsItsOwnSettings(@TempDir Path folder) throws Exception {
    String asWindowsSavesIt =
        """
        \uFEFFbootstrap.servers = file:1\s
        schema.registry.url=http://file
        security.protocol=SSL
        producer.linger.ms=7
        basic.auth.user.info=a:b
        isolation.level=read_uncommitted
        """
            .replace("\n", "\r\n");
    Path file = Files.writeString(folder.resolve("client.properties"), asWindowsSavesIt);
    Cluster cluster = parse("--config=" + file, "--registry=http://flag", "--prefix=test.");
    assertThat(cluster.bootstrapServers()).isEqualTo("file:1");
    assertThat(cluster.settings()).containsEntry("schema.registry.url", "http://flag");
    assertThat(cluster.topics().nextSteps()).isEqualTo("test.next-steps");
    assertThat(cluster.producerSettings())
        .containsEntry("linger.ms", "7")
        .containsEntry("security.protocol", "SSL");
    assertThat(cluster.consumerSettings())
        .containsEntry("isolation.level", "read_committed")
        .doesNotContainKeys("linger.ms", "basic.auth.user.info");
  }

  @Test
  void badFlagsAreNamed(@TempDir Path folder) {
    assertThatThrownBy(() -> parse("--prefix=my fleet")).hasMessageContaining("'my fleet'");
    assertThatThrownBy(() -> parse("--config=" + folder.resolve("none")))
        .hasMessageContaining("no such file");
  }
}
