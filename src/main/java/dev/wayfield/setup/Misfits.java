package dev.wayfield.setup;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_COMPACT;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_DELETE;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;

import dev.wayfield.events.internal.Words;
import java.util.ArrayList;
import java.util.List;

/** How a topic differs from what is asked of it. Each sentence ends in its remedy. */
public final class Misfits {
  private static final int RECORD_LIMIT_BYTES = 1 << 20;
  private static final long FOR_EVER = -1;

  private Misfits() {}

  /** What would lose records or stop the service, which therefore refuses to start. */
  public static List<String> fatal(TopicSpec spec, TopicState topic) {
    List<String> misfits = new ArrayList<>();
    if (spec.use().isStrict() && topic.partitions() != spec.partitions()) {
      misfits.add(
          "has %s, but this deployment needs %d; the number is fixed at set-up, so match it or use another prefix"
              .formatted(Words.count(topic.partitions(), "partition"), spec.partitions()));
    }
    String policy = topic.config().getOrDefault(CLEANUP_POLICY_CONFIG, "");
    if (spec.use() == TopicSpec.Use.CHANGELOG) {
      if (policy.contains(CLEANUP_POLICY_DELETE) && losesOldRecords(topic)) {
        misfits.add(
            "deletes old records, which would lose maps and trips; set its cleanup.policy to compact");
      }
    } else if (spec.use().isStrict() && policy.contains(CLEANUP_POLICY_COMPACT)) {
      misfits.add("is compacted, which would lose records; set its cleanup.policy to delete");
    }
    long limit = topic.number(MAX_MESSAGE_BYTES_CONFIG).orElse(RECORD_LIMIT_BYTES);
    if (limit < RECORD_LIMIT_BYTES) {
      misfits.add(
          "takes records of only %d bytes; set its max.message.bytes to %d or more"
              .formatted(limit, RECORD_LIMIT_BYTES));
    }
    return named(spec, misfits);
  }

  /** Where it keeps less than the settings ask. They apply only to a topic that is being made. */
  public static List<String> tolerable(TopicSpec spec, TopicState topic) {
    List<String> misfits = new ArrayList<>();
    String asked = spec.config().get(RETENTION_MS_CONFIG);
    long keptMs = topic.number(RETENTION_MS_CONFIG).orElse(FOR_EVER);
    // The topics that are made to keep records for ever also work with a retention.
    if (asked != null && keptMs != FOR_EVER && keptMs < Long.parseLong(asked)) {
      misfits.add(
          "keeps records for %d ms, less than the settings ask; set its retention.ms to %s, or ask for less"
              .formatted(keptMs, asked));
    }
    if (spec.use() == TopicSpec.Use.OUTPUT
        && topic
            .config()
            .getOrDefault(CLEANUP_POLICY_CONFIG, "")
            .contains(CLEANUP_POLICY_COMPACT)) {
      misfits.add(
          "is compacted, so a slow reader misses records; set its cleanup.policy to delete");
    }
    if (spec.replicas().isPresent() && topic.replicas() < spec.replicas().get()) {
      misfits.add(
          "has a replication factor of %d, not %d; add copies with kafka-reassign-partitions.sh"
              .formatted(topic.replicas(), spec.replicas().get()));
    }
    return named(spec, misfits);
  }

  private static boolean losesOldRecords(TopicState topic) {
    return topic.number(RETENTION_MS_CONFIG).orElse(FOR_EVER) != FOR_EVER
        || topic.number(RETENTION_BYTES_CONFIG).orElse(FOR_EVER) != FOR_EVER;
  }

  private static List<String> named(TopicSpec spec, List<String> misfits) {
    return misfits.stream().map(misfit -> "topic " + spec.name() + " " + misfit).toList();
  }
}
