package dev.wayfield.tools.doctor;

import static dev.wayfield.kafka.KafkaFutures.await;
import static java.util.Objects.requireNonNull;

import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.Role;
import dev.wayfield.deployment.ServiceProgress;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.kafka.admin.AclGrant;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.admin.TopicState;
import dev.wayfield.tools.doctor.Finding.Result;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.resource.ResourceType;

/** Whether a service is running and keeps up, as its consumer group shows. */
final class ServiceChecks {
  private static final String CHECK = "service";
  private static final long LAG_WARNING_THRESHOLD = 10_000;

  private final Admin admin;
  private final DeploymentSpec spec;
  private final Role role;
  private final FindingCollector findings;
  private final String group;

  ServiceChecks(Admin admin, DeploymentSpec spec, Role role, FindingCollector findings) {
    this.admin = admin;
    this.spec = spec;
    this.role = role;
    this.findings = findings;
    group = spec.cluster().serviceGroup();
  }

  void run(Map<String, TopicState> topics) {
    try {
      checkGroup();
    } catch (GroupAuthorizationException e) {
      findings.denied(CHECK, "the use of the group " + group);
      return;
    } catch (TimeoutException e) {
      findings.add(
          CHECK,
          Result.FAIL,
          "no coordinator answers for the group; the brokers' offsets.topic.replication.factor must not be over their number");
      return;
    }
    // A partition with no leader would keep us waiting, and has been reported.
    List<TopicPartition> inputs =
        spec.topics().stream()
            .filter(TopicSpec::isSource)
            .map(spec -> topics.get(spec.name()))
            .filter(Objects::nonNull)
            .flatMap(topic -> topic.ledPartitions().stream())
            .toList();
    if (!inputs.isEmpty()) {
      checkLag(inputs);
    }
  }

  private void checkGroup() {
    ConsumerGroupDescription described;
    try {
      var options = new DescribeConsumerGroupsOptions().includeAuthorizedOperations(true);
      described =
          requireNonNull(
              await(admin.describeConsumerGroups(List.of(group), options).all()).get(group));
    } catch (GroupIdNotFoundException neverStarted) {
      reportNoService();
      return;
    }
    Set<AclOperation> lacking =
        AclGrant.lacking(
            spec.operations(role, ResourceType.GROUP, group), described.authorizedOperations());
    if (!lacking.isEmpty()) {
      findings.denied(CHECK, AclGrant.words(lacking) + " on the group " + group);
    }
    String threads =
        Descriptions.count(described.members().size(), "thread") + " in the group " + group;
    if (described.members().isEmpty()) {
      reportNoService();
    } else if (described.groupState() != GroupState.STABLE) {
      findings.add(
          CHECK,
          Result.WARN,
          "rebalancing, with "
              + threads
              + "; if this lasts, look for an instance that keeps restarting");
    } else {
      findings.otherwiseOk(CHECK, "running, with " + threads);
    }
  }

  /**
   * Only a warning for the service's role, whose settings are often checked before the first start.
   */
  private void reportNoService() {
    findings.add(
        CHECK,
        role == Role.SERVICE ? Result.WARN : Result.FAIL,
        "none is running in the group " + group + "; start one with `wayfield serve`");
  }

  private void checkLag(List<TopicPartition> inputs) {
    var progress = new ServiceProgress(admin, group);
    long lag = progress.lagByTopic(inputs).values().stream().mapToLong(Long::longValue).sum();
    String waiting = "up to " + Descriptions.count(lag, "record") + " to be read";
    if (lag > LAG_WARNING_THRESHOLD) {
      findings.add("lag", Result.WARN, waiting + "; if this grows, add threads or instances");
    }
    findings.otherwiseOk("lag", lag == 0 ? "no record waits" : waiting);
  }
}
