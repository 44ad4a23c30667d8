package dev.wayfield.cli.options;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.streams.ServiceOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that configure a deployment's topics. */
public final class TopicOptions {
  @Option(
      names = "--partitions",
      paramLabel = "N",
      defaultValue = "${env:WAYFIELD_PARTITIONS}",
      description =
          "The number of planners, fixed when the topics are made (WAYFIELD_PARTITIONS; default: what the topics have, or 4).")
  private @Nullable Integer partitions;

  @Option(
      names = "--replication-factor",
      paramLabel = "N",
      defaultValue = "${env:WAYFIELD_REPLICATION_FACTOR}",
      description =
          "Copies of each new topic, changelogs included (WAYFIELD_REPLICATION_FACTOR; default: the brokers' choice).")
  private @Nullable Integer replicationFactor;

  @Option(
      names = "--retention-hours",
      paramLabel = "N",
      defaultValue = "${env:WAYFIELD_RETENTION_HOURS}",
      description =
          "How long new topics keep positions, requests, answers and dead letters (WAYFIELD_RETENTION_HOURS; default: the brokers' choice).")
  private @Nullable Integer retentionHours;

  @Option(
      names = "--journal-hours",
      paramLabel = "N",
      defaultValue = "${env:WAYFIELD_JOURNAL_HOURS:-168}",
      description =
          "How long a new journal keeps its entries (WAYFIELD_JOURNAL_HOURS; default 168, a week).")
  private int journalHours;

  @Option(
      names = "--map-history-hours",
      paramLabel = "N",
      defaultValue = "${env:WAYFIELD_MAP_HISTORY_HOURS}",
      description =
          "How long new topics keep map changes and their statuses. The maps themselves are always kept (WAYFIELD_MAP_HISTORY_HOURS; default: for ever).")
  private @Nullable Integer mapHistoryHours;

  public ServiceOptions options() {
    ServiceOptions options =
        ServiceOptions.DEFAULTS.withJournalRetention(
            Duration.ofHours(positive("--journal-hours", journalHours)));
    if (partitions != null) {
      options = options.withPartitions(positive("--partitions", partitions));
    }
    if (replicationFactor != null) {
      options = options.withReplicationFactor(positive("--replication-factor", replicationFactor));
    }
    if (retentionHours != null) {
      options =
          options.withRetention(Duration.ofHours(positive("--retention-hours", retentionHours)));
    }
    if (mapHistoryHours != null) {
      options =
          options.withMapHistoryRetention(
              Duration.ofHours(positive("--map-history-hours", mapHistoryHours)));
    }
    return options;
  }

  private static int positive(String flag, int value) {
    CommandException.requireAtLeast(flag, value, 1);
    return value;
  }
}
