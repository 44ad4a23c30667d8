package dev.wayfield.tools.doctor;

import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;

import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.Role;
import dev.wayfield.kafka.SecurityErrors;
import dev.wayfield.kafka.admin.AclGrant;
import dev.wayfield.kafka.admin.TopicAdmin;
import dev.wayfield.kafka.admin.TopicMismatches;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.admin.TopicState;
import dev.wayfield.tools.doctor.Finding.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;

/**
 * Checks that a role's topics exist, have the right settings and enough replicas, and that the ACLs
 * allow their use.
 */
final class TopicChecks {
  private final DeploymentSpec deployment;
  private final Role role;
  private final FindingCollector findings;
  private final List<TopicSpec> specs;

  TopicChecks(DeploymentSpec deployment, Role role, FindingCollector findings) {
    this.deployment = deployment;
    this.role = role;
    this.findings = findings;
    specs = deployment.topics().stream().filter(spec -> !wanted(spec.name()).isEmpty()).toList();
  }

  /** Returns the topics that are there. */
  Map<String, TopicState> run(TopicAdmin admin, int brokers) {
    TopicAdmin.Found found = admin.lookUp(specs.stream().map(TopicSpec::name).toList());
    checkSettings(found);
    checkReplication(found.present(), brokers);
    checkAcls(found);
    return found.present();
  }

  private void checkSettings(TopicAdmin.Found found) {
    List<String> missing = new ArrayList<>();
    for (TopicSpec spec : specs) {
      TopicState topic = found.present().get(spec.name());
      if (topic != null) {
        TopicMismatches.fatal(spec, topic)
            .forEach(mismatch -> findings.add("topics", Result.FAIL, mismatch));
        TopicMismatches.tolerable(spec, topic)
            .forEach(mismatch -> findings.add("topics", Result.WARN, mismatch));
      } else if (!found.hidden().contains(spec.name())) {
        missing.add(spec.name());
      }
    }
    findings.addForTopics(
        "topics",
        Result.FAIL,
        missing,
        "Kafka lacks %s; check the prefix, or run `wayfield topics --create`");
    findings.addForTopics("topics", Result.SKIP, found.hidden(), "this principal cannot see %s");
    if (role == Role.SERVICE) {
      findings.addForTopics(
          "topics",
          Result.SKIP,
          where(found.present(), topic -> topic.config().isEmpty()),
          "this principal cannot see the settings of %s");
    }
    findings.otherwiseOk(
        "topics",
        "all %d are there, with fitting partitions%s"
            .formatted(
                specs.size(),
                role == Role.SERVICE ? ", compaction, retention and record size" : ""));
  }

  private void checkReplication(Map<String, TopicState> topics, int brokers) {
    String check = "replication";
    int asked = specs.get(0).replicas().map(Short::intValue).orElse(0);
    if (asked > brokers && topics.size() < specs.size()) {
      findings.add(
          check,
          Result.FAIL,
          "a replication factor of %d takes as many brokers, and there are %d; lower --replication-factor"
              .formatted(asked, brokers));
    }
    findings.addForTopics(
        check,
        Result.FAIL,
        where(topics, topic -> fewestInSync(topic) < Math.min(minInSync(topic), topic.replicas())),
        "too few copies of %s are in sync to take writes; bring the brokers back");
    findings.addForTopics(
        check,
        Result.WARN,
        where(topics, topic -> fewestInSync(topic) < topic.replicas()),
        "some copies of %s are out of sync; look for a broker that is down or slow");
    findings.addForTopics(
        check,
        Result.WARN,
        where(topics, topic -> topic.replicas() == 1 && brokers > 1),
        "one broker alone holds each partition of %s; add copies with kafka-reassign-partitions.sh");
    findings.addForTopics(
        check,
        Result.WARN,
        where(topics, topic -> minInSync(topic) > 1 && minInSync(topic) >= topic.replicas()),
        "the loss of any one copy stops writes to %s; set min.insync.replicas below the replication factor");
    findings.addForTopics(
        check,
        Result.WARN,
        where(
            topics,
            topic -> topic.replicas() > 2 && !topic.config().isEmpty() && minInSync(topic) == 1),
        "a write to %s may be on one broker alone; set min.insync.replicas to 2");
    topics.values().stream()
        .mapToInt(TopicState::replicas)
        .min()
        .ifPresent(
            copies -> findings.otherwiseOk(check, "a factor of " + copies + ", all in sync"));
  }

  private static long minInSync(TopicState topic) {
    return topic.number(MIN_IN_SYNC_REPLICAS_CONFIG).orElse(1);
  }

  private static int fewestInSync(TopicState topic) {
    return topic.description().partitions().stream()
        .mapToInt(partition -> partition.leader() == null ? 0 : partition.isr().size())
        .min()
        .orElse(0);
  }

  private void checkAcls(TopicAdmin.Found found) {
    Map<String, List<String>> topicsByMissingOperations = new TreeMap<>();
    for (TopicSpec spec : specs) {
      TopicState topic = found.present().get(spec.name());
      Set<AclOperation> lacking = new TreeSet<>(wanted(spec.name()));
      if (topic != null) {
        lacking = topic.denied(lacking);
      } else if (!found.hidden().contains(spec.name())) {
        continue;
      }
      if (!lacking.isEmpty()) {
        topicsByMissingOperations
            .computeIfAbsent(AclGrant.words(lacking), key -> new ArrayList<>())
            .add(spec.name());
      }
    }
    topicsByMissingOperations.forEach(
        (operations, topics) ->
            findings.denied("acls", operations + " on " + SecurityErrors.topics(topics)));
    if (!found.present().isEmpty()) {
      findings.otherwiseOk("acls", "this principal may use the topics as it needs to");
    }
  }

  private Set<AclOperation> wanted(String topic) {
    return deployment.operations(role, ResourceType.TOPIC, topic);
  }

  private static List<String> where(Map<String, TopicState> topics, Predicate<TopicState> test) {
    return topics.values().stream().filter(test).map(topic -> topic.description().name()).toList();
  }
}
