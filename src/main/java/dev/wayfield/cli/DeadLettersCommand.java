package dev.wayfield.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.deadletters.Letter;
import dev.wayfield.deadletters.Letter.State;
import dev.wayfield.deadletters.Mailbox;
import dev.wayfield.deadletters.Resender;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.internal.Words;
import dev.wayfield.replay.Times;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "dead-letters",
    header = "List the records that the service could not use, or send them again.",
    description = {
      "Shows where each was and why it failed, oldest first. With --resend, each chosen record goes back to its topic as it came, once: a second run leaves it alone.",
      ""
    })
final class DeadLettersCommand extends Subcommand {
  private static final List<String> HEADINGS =
      List.of("time", "topic", "partition", "offset", "key", "state", "reason");
  private static final int MAX_KEY_LENGTH = 24;

  @Mixin private LetterFilter filter = new LetterFilter();

  @Option(names = "--json", description = "Print each whole letter as a line of JSON.")
  private boolean json;

  @Option(names = "--resend", description = "Send the chosen letters that are NEW, and list them.")
  private boolean resend;

  @Option(names = "--again", description = "With --resend, also those that are FAILED_AGAIN.")
  private boolean again;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  private final ObjectMapper mapper = new ObjectMapper();
  private final List<List<String>> rows = new ArrayList<>();
  private final Map<State, Long> skipped = new EnumMap<>(State.class);
  private long shown;

  @Override
  public Integer call() throws IOException {
    if (again && !resend) {
      throw Failure.badInput("--again goes with --resend");
    }
    Predicate<Letter> selected = filter.on(clusterOptions.cluster());
    Cluster cluster = clusterOptions.connect();
    if (resend) {
      resend(cluster, selected);
    } else {
      list(cluster, selected);
    }
    return ExitStatus.DONE;
  }

  private void list(Cluster cluster, Predicate<Letter> selected) throws IOException {
    Mailbox.read(
        cluster,
        letter -> {
          if (selected.test(letter)) {
            show(letter);
          }
        });
    printTable();
    if (shown == 0) {
      err().println("No dead letters were found.");
    }
  }

  private void resend(Cluster cluster, Predicate<Letter> selected) throws IOException {
    try (var resender =
        new Resender(
            cluster, sent -> show(new Letter(sent.contents(), sent.time(), State.RESENT)))) {
      Mailbox.read(
          cluster,
          letter -> {
            if (selected.test(letter)) {
              offer(letter, resender);
            }
          });
      resender.flush();
    } finally {
      // After a failure too, since what was committed before it has been sent.
      err().println("Sent " + Words.count(shown, "record") + " again.");
      skipped.forEach(
          (state, count) ->
              err().println("Left " + Words.grouped(count) + " alone: " + skipReason(state) + "."));
      printTable();
    }
  }

  private void offer(Letter letter, Resender resender) {
    if (letter.state() == State.NEW || (again && letter.state() == State.FAILED_AGAIN)) {
      resender.add(letter);
    } else {
      skipped.merge(letter.state(), 1L, Long::sum);
    }
  }

  private static String skipReason(State state) {
    return switch (state) {
      case RESENT -> "sent again before";
      case FAILED_AGAIN -> "failed after being sent again; mend the cause, then add --again";
      case TRUNCATED -> "truncated, so the bytes are not all there";
      case NOT_INPUT -> "not from an input topic";
      case NEW -> throw new AssertionError("a new letter is always sent");
    };
  }

  private void show(Letter letter) {
    shown++;
    if (json) {
      out().println(object(letter));
    } else {
      rows.add(row(letter));
    }
  }

  private void printTable() {
    if (!rows.isEmpty()) {
      TextTable.print(HEADINGS, rows, out());
    }
  }

  private static List<String> row(Letter letter) {
    DeadLetter dead = letter.contents();
    ByteBuffer key = dead.getKey();
    return List.of(
        Times.format(letter.time()),
        dead.getTopic(),
        String.valueOf(dead.getPartition()),
        String.valueOf(dead.getOffset()),
        key == null
            ? ""
            : StringUtils.abbreviate(
                StandardCharsets.UTF_8.decode(key.duplicate()).toString(), MAX_KEY_LENGTH),
        letter.state().name(),
        dead.getReason());
  }

  private ObjectNode object(Letter letter) {
    try {
      return mapper
          .readValue(EventJson.format(letter.contents()), ObjectNode.class)
          .put("time", letter.time())
          .put("state", letter.state().name());
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
