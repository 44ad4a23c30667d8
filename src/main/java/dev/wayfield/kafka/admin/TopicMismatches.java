package dev.wayfield.kafka.admin;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_COMPACT;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_DELETE;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;

import dev.wayfield.events.internal.Descriptions;
import java.util.ArrayList;
import java.util.List;

/** Describes how an existing topic differs from its spec. Each sentence ends with the remedy. */
public final class TopicMismatches {
  private static final int RECORD_LIMIT_BYTES = 1 << 20;
  private static final long UNLIMITED = -1;

  private TopicMismatches() {}

  /** The mismatches that would lose records or stop the service, so it refuses to start. */
  public static List<String> fatal(TopicSpec spec, TopicState topic) {
    List<String> mismatches = new ArrayList<>();
    if (spec.use().isStrict() && topic.partitions() != spec.partitions()) {
      mismatches.add(
          "has %s, but this deployment needs %d; the number is fixed at set-up, so match it or use another prefix"
              .formatted(Descriptions.count(topic.partitions(), "partition"), spec.partitions()));
    }
    String policy = topic.config().getOrDefault(CLEANUP_POLICY_CONFIG, "");
    if (spec.use() == TopicSpec.Use.CHANGELOG) {
      if (policy.contains(CLEANUP_POLICY_DELETE) && losesOldRecords(topic)) {
        mismatches.add(
            "deletes old records, which would lose maps and trips; set its cleanup.policy to compact");
      }
    } else if (spec.use().isStrict() && policy.contains(CLEANUP_POLICY_COMPACT)) {
      mismatches.add("is compacted, which would lose records; set its cleanup.policy to delete");
    }
    long limit = topic.number(MAX_MESSAGE_BYTES_CONFIG).orElse(RECORD_LIMIT_BYTES);
    if (limit < RECORD_LIMIT_BYTES) {
      mismatches.add(
          "takes records of only %d bytes; set its max.message.bytes to %d or more"
              .formatted(limit, RECORD_LIMIT_BYTES));
    }
    return named(spec, mismatches);
  }

  /**
   * The mismatches that only deserve a warning. Our settings apply only when a topic is created.
   */
  public static List<String> tolerable(TopicSpec spec, TopicState topic) {
    List<String> mismatches = new ArrayList<>();
    String asked = spec.config().get(RETENTION_MS_CONFIG);
    long keptMs = topic.number(RETENTION_MS_CONFIG).orElse(UNLIMITED);
    // A topic whose spec keeps records for ever also works with a retention, and gets no warning.
    if (asked != null && keptMs != UNLIMITED && keptMs < Long.parseLong(asked)) {
      mismatches.add(
          "keeps records for %d ms, less than the settings ask; set its retention.ms to %s, or ask for less"
              .formatted(keptMs, asked));
    }
    if (spec.use() == TopicSpec.Use.OUTPUT
        && topic
            .config()
            .getOrDefault(CLEANUP_POLICY_CONFIG, "")
            .contains(CLEANUP_POLICY_COMPACT)) {
      mismatches.add(
          "is compacted, so a slow reader misses records; set its cleanup.policy to delete");
    }
    if (spec.replicas().isPresent() && topic.replicas() < spec.replicas().get()) {
      mismatches.add(
          "has a replication factor of %d, not %d; add copies with kafka-reassign-partitions.sh"
              .formatted(topic.replicas(), spec.replicas().get()));
    }
    return named(spec, mismatches);
  }

  private static boolean losesOldRecords(TopicState topic) {
    return topic.number(RETENTION_MS_CONFIG).orElse(UNLIMITED) != UNLIMITED
        || topic.number(RETENTION_BYTES_CONFIG).orElse(UNLIMITED) != UNLIMITED;
  }

  private static List<String> named(TopicSpec spec, List<String> mismatches) {
    return mismatches.stream().map(mismatch -> "topic " + spec.name() + " " + mismatch).toList();
  }
}
