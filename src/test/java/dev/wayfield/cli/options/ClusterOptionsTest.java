package dev.wayfield.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.cli.Cli;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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
        sasl.jaas.config=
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
  void aConfigProviderFillsInKafkasAndTheRegistrysSettings(@TempDir Path folder) throws Exception {
    Path secrets = Files.writeString(folder.resolve("secrets"), "password=s3cret");
    String text =
        """
        config.providers=file
        config.providers.file.class=org.apache.kafka.common.config.provider.FileConfigProvider
        basic.auth.user.info=fleet:${file:%1$s:password}
        sasl.jaas.config=Module required username="fleet" password="${file:%1$s:password}";
        """
            .formatted(secrets);
    assertThat(parse("--config=" + Files.writeString(folder.resolve("c"), text)).settings())
        .containsEntry("basic.auth.user.info", "fleet:s3cret")
        .containsEntry(
            "sasl.jaas.config", "Module required username=\"fleet\" password=\"s3cret\";");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sasl.jaas.config=Module required username=\"a\" password=\"pa\"s3cret\";",
        "sasl.jaas.config=Module required username=a password=pa s3cret;",
        "sasl.jaas.config=Module required username=\"a\" password=\"s3cret\"",
        "sasl.jaas.config=Module required\n username=\"a\"\n password=\"s3cret\";",
        "consumer.sasl.jaas.config=Module s3cret;",
        "schema.registry.url=https://a:s3cret/1@localhost",
        "basic.auth.credentials.source=a:s3cret",
        "basic.auth.user.info=\"a:s3cret\"",
        "ssl.key.password=s3cret\\u12"
      })
  void aMalformedSecretIsRefusedWithoutBeingRepeated(String line, @TempDir Path folder)
      throws Exception {
    Path file = Files.writeString(folder.resolve("c"), line);
    Cli.Result result = Cli.run("topics", "--verbose", "--config", file);
    assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(result.err()).startsWith("wayfield: ").doesNotContain("s3cret", "unexpected");
  }

  @Test
  void aMistypedFlagDoesNotRepeatThePasswordAfterIt() {
    Cli.Result result = Cli.run("topics", "--verbose", "--registy", "https://a:s3cret@localhost");
    assertThat(result.err()).contains("https://***@localhost").doesNotContain("s3cret");
  }

  @Test
  void badFlagsAreNamed(@TempDir Path folder) {
    assertThatThrownBy(() -> parse("--prefix=my fleet")).hasMessageContaining("'my fleet'");
    assertThatThrownBy(() -> parse("--config=" + folder.resolve("none")))
        .hasMessageContaining("no such file");
  }
}
