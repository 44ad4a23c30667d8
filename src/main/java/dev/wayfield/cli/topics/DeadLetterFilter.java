package dev.wayfield.cli.topics;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.replay.recording.Times;
import dev.wayfield.tools.deadletters.DeadLetterEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.LongRange;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose dead letters. Topic, partition and offset are those of the bad record. */
final class DeadLetterFilter {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(-(\\d{1,18})?)?");

  @Option(
      names = "--topic",
      paramLabel = "TOPIC",
      description = "Only records from this topic, with or without the prefix.")
  private @Nullable String topic;

  @Option(names = "--partition", paramLabel = "N", description = "Only from this partition.")
  private @Nullable Integer partition;

  @Option(
      names = "--offset",
      paramLabel = "RANGE",
      description = "Only from these offsets: 7, 7-20, or 7- for all from there on.")
  private String offsets = "0-";

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Only those whose reason holds this text, in any case.")
  private String reason = "";

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only from this time on, such as 14:05, 2026-03-01T14:05Z, or 10m for ago.")
  private @Nullable String since;

  Predicate<DeadLetterEntry> on(Cluster cluster) {
    String source = topic == null ? null : fullName(topic, cluster);
    LongRange range = range();
    long earliest =
        since == null ? Long.MIN_VALUE : Times.startBefore(since, System.currentTimeMillis());
    return entry -> {
      DeadLetter dead = entry.contents();
      return (source == null || source.equals(dead.getTopic()))
          && (partition == null || partition == dead.getPartition())
          && range.contains(dead.getOffset())
          && entry.time() >= earliest
          && Strings.CI.contains(dead.getReason(), reason);
    };
  }

  private static String fullName(String given, Cluster cluster) {
    Topics topics = cluster.topics();
    List<String> read = new ArrayList<>(EventTopic.inputs(topics.prefix()));
    read.add(InternalNames.relay(cluster));
    read.add(InternalNames.journal(cluster));
    String full = read.contains(given) ? given : topics.prefixed(given);
    if (!read.contains(full)) {
      throw CommandException.badInput(
          "--topic " + Descriptions.name(given) + " is none of " + String.join(", ", read));
    }
    return full;
  }

  private LongRange range() {
    Matcher range = RANGE.matcher(offsets);
    if (range.matches()) {
      long first = Long.parseLong(range.group(1));
      long open = range.group(2) == null ? first : Long.MAX_VALUE;
      long last = range.group(3) == null ? open : Long.parseLong(range.group(3));
      if (first <= last) {
        return LongRange.of(first, last);
      }
    }
    throw CommandException.badInput(
        "--offset " + Descriptions.name(offsets) + " is no range, such as 7, 7-20 or 7-");
  }
}
