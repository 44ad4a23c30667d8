package dev.wayfield.cli.topics;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.TextTable;
import dev.wayfield.client.Cluster;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.replay.recording.Times;
import dev.wayfield.tools.deadletters.DeadLetterEntry;
import dev.wayfield.tools.deadletters.DeadLetterEntry.State;
import dev.wayfield.tools.deadletters.DeadLetterReader;
import dev.wayfield.tools.deadletters.DeadLetterResender;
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
public final class DeadLettersCommand extends AbstractCommand {
  private static final List<String> HEADINGS =
      List.of("time", "topic", "partition", "offset", "key", "state", "reason");
  private static final int MAX_KEY_LENGTH = 24;

  @Mixin private DeadLetterFilter filter = new DeadLetterFilter();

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
      throw CommandException.badInput("--again goes with --resend");
    }
    Predicate<DeadLetterEntry> selected = filter.on(clusterOptions.cluster());
    Cluster cluster = clusterOptions.connect();
    if (resend) {
      resend(cluster, selected);
    } else {
      list(cluster, selected);
    }
    return ExitStatus.DONE;
  }

  private void list(Cluster cluster, Predicate<DeadLetterEntry> selected) throws IOException {
    DeadLetterReader.read(
        cluster,
        entry -> {
          if (selected.test(entry)) {
            show(entry);
          }
        });
    printTable();
    if (shown == 0) {
      err().println("No dead letters were found.");
    }
  }

  private void resend(Cluster cluster, Predicate<DeadLetterEntry> selected) throws IOException {
    try (var resender =
        new DeadLetterResender(
            cluster,
            sent -> show(new DeadLetterEntry(sent.contents(), sent.time(), State.RESENT)))) {
      DeadLetterReader.read(
          cluster,
          entry -> {
            if (selected.test(entry)) {
              offer(entry, resender);
            }
          });
      resender.flush();
    } finally {
      // After a failure too, since what was committed before it has been sent.
      err().println("Sent " + Descriptions.count(shown, "record") + " again.");
      skipped.forEach(
          (state, count) ->
              err()
                  .println(
                      "Left "
                          + Descriptions.grouped(count)
                          + " alone: "
                          + skipReason(state)
                          + "."));
      printTable();
    }
  }

  private void offer(DeadLetterEntry entry, DeadLetterResender resender) {
    if (entry.state() == State.NEW || (again && entry.state() == State.FAILED_AGAIN)) {
      resender.add(entry);
    } else {
      skipped.merge(entry.state(), 1L, Long::sum);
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

  private void show(DeadLetterEntry entry) {
    shown++;
    if (json) {
      out().println(object(entry));
    } else {
      rows.add(row(entry));
    }
  }

  private void printTable() {
    if (!rows.isEmpty()) {
      TextTable.print(HEADINGS, rows, out());
    }
  }

  private static List<String> row(DeadLetterEntry entry) {
    DeadLetter dead = entry.contents();
    ByteBuffer key = dead.getKey();
    return List.of(
        Times.format(entry.time()),
        dead.getTopic(),
        String.valueOf(dead.getPartition()),
        String.valueOf(dead.getOffset()),
        key == null
            ? ""
            : StringUtils.abbreviate(
                StandardCharsets.UTF_8.decode(key.duplicate()).toString(), MAX_KEY_LENGTH),
        entry.state().name(),
        dead.getReason());
  }

  private ObjectNode object(DeadLetterEntry entry) {
    try {
      return mapper
          .readValue(EventJson.format(entry.contents()), ObjectNode.class)
          .put("time", entry.time())
          .put("state", entry.state().name());
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
