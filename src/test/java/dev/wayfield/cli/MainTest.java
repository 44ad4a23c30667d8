package dev.wayfield.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @Test
  void everyCommandHasItsOwnHelp() {
    String help = Cli.run().out();
    List<String> commands =
        help.substring(help.indexOf("Commands:"), help.indexOf("Exit status:"))
            .lines()
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> line.strip().split(" ", 2)[0])
            .toList();
    assertThat(commands).contains("plan", "route", "scen", "send", "record", "replay", "explain");
    for (String command : commands) {
      var result = Cli.run(command, "--help");
      assertThat(result.status()).isZero();
      assertThat(result.out())
          .contains("wayfield " + command, "--verbose")
          .doesNotContain("A route planner that lives on Kafka.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "rout | did you mean 'route'?",
        "plan | Missing required parameter: 'FILE'; see 'wayfield plan --help'",
        "replay run.avro --verfy | did you mean '--verify'?",
        "plan absent.jsonl | absent.jsonl: no such file",
        "replay pom.xml | pom.xml: not a recording"
      })
  void aMistakeGetsOneSentence(String line, String sentence) {
    var result = Cli.run((Object[]) line.split(" ", -1));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).hasLineCount(1).contains(sentence);
  }

  @Test
  void verboseAddsTheStackTrace() {
    assertThat(Cli.run("plan", "absent.jsonl", "--verbose").err()).contains("\tat dev.wayfield.");
    assertThat(Cli.run("--verbose", "plan", "absent.jsonl").err()).contains("\tat dev.wayfield.");
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe, 0, 0", "No space left on device, 2, 1"})
  void aClosedPipeEndsQuietlyAndAFullDiskDoesNot(String fault, int status, int lines) {
    var failing =
        new OutputStream() {
          @Override
          public void write(int oneByte) throws IOException {
            throw new IOException(fault);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            write(0);
          }
        };
    var err = new ByteArrayOutputStream();
    assertThat(Cli.runOn(InputStream.nullInputStream(), failing, err, "--help")).isEqualTo(status);
    assertThat(err.toString(UTF_8).lines()).hasSize(lines);
  }
}
