package dev.wayfield.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.tools.AclCommand;
import org.apache.kafka.tools.TopicCommand;

/** Runs a printed script: a real shell splits it into words, and Kafka's own tools take them. */
final class KafkaTools {
  private KafkaTools() {}

  /** Each command's words, the tool's name first. */
  static List<List<String>> commandsIn(String script) throws Exception {
    String recorders =
        """
        kafka-topics.sh() { printf '%s\\n' kafka-topics.sh "$@" ''; }
        kafka-acls.sh() { printf '%s\\n' kafka-acls.sh "$@" ''; }
        """;
    Process shell = new ProcessBuilder("bash", "-ec", recorders + script).start();
    String words = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).as("the script's exit status").isZero();
    return Stream.of(words.split("\n\n")).map(command -> command.lines().toList()).toList();
  }

  static void run(String script) throws Exception {
    PrintStream stdout = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    Exit.setExitProcedure((status, message) -> assertThat(status).as(message).isZero());
    try {
      for (List<String> command : commandsIn(script)) {
        String[] args = command.stream().skip(1).toArray(String[]::new);
        if (command.get(0).equals("kafka-topics.sh")) {
          TopicCommand.main(args);
        } else {
          AclCommand.main(args);
        }
      }
    } finally {
      Exit.resetExitProcedure();
      System.setOut(stdout);
    }
  }
}
