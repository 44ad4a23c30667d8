package dev.wayfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.Program;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.tools.AclCommand;
import org.apache.kafka.tools.TopicCommand;

/** Runs a printed script: a real shell splits it into words, and Kafka's own tools take them. */
public final class KafkaTools {
  private KafkaTools() {}

  /** Each command's words, the tool's name first. */
  public static List<List<String>> commandsIn(String script) throws Exception {
    String recorders =
        """
        kafka-topics.sh() { printf '%s\\n' kafka-topics.sh "$@" ''; }
        kafka-acls.sh() { printf '%s\\n' kafka-acls.sh "$@" ''; }
        """;
    String words =
        String.join("\n", Program.run(Program.command("bash", "-ec", recorders + script)));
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
