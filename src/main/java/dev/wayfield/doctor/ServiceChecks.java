package dev.wayfield.doctor;

import static dev.wayfield.client.internal.AdminCalls.await;
import static java.util.Objects.requireNonNull;

import dev.wayfield.client.internal.ServiceProgress;
import dev.wayfield.doctor.Finding.Result;
import dev.wayfield.events.internal.Words;
import dev.wayfield.setup.Blueprint;
import dev.wayfield.setup.Grant;
import dev.wayfield.setup.Role;
import dev.wayfield.setup.TopicSpec;
import dev.wayfield.setup.TopicState;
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
  private final Blueprint blueprint;
  private final Role role;
  private final Report report;
  private final String group;

  ServiceChecks(Admin admin, Blueprint blueprint, Role role, Report report) {
    this.admin = admin;
    this.blueprint = blueprint;
    this.role = role;
    this.report = report;
    group = blueprint.cluster().serviceGroup();
  }

  void run(Map<String, TopicState> topics) {
    try {
      checkGroup();
    } catch (GroupAuthorizationException e) {
      report.denied(CHECK, "the use of the group " + group);
      return;
    } catch (TimeoutException e) {
      report.add(
          CHECK,
          Result.FAIL,
          "no coordinator answers for the group; the brokers' offsets.topic.replication.factor must not be over their number");
      return;
    }
    // A partition with no leader would keep us waiting, and has been reported.
    List<TopicPartition> inputs =
        blueprint.topics().stream()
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
        Grant.lacking(
            blueprint.operations(role, ResourceType.GROUP, group),
            described.authorizedOperations());
    if (!lacking.isEmpty()) {
      report.denied(CHECK, Grant.words(lacking) + " on the group " + group);
    }
    String threads = Words.count(described.members().size(), "thread") + " in the group " + group;
    if (described.members().isEmpty()) {
      reportNoService();
    } else if (described.groupState() != GroupState.STABLE) {
      report.add(
          CHECK,
          Result.WARN,
          "rebalancing, with "
              + threads
              + "; if this lasts, look for an instance that keeps restarting");
    } else {
      report.otherwiseOk(CHECK, "running, with " + threads);
    }
  }

  /**
   * Only a warning for the service's role, whose settings are often checked before the first start.
   */
  private void reportNoService() {
    report.add(
        CHECK,
        role == Role.SERVICE ? Result.WARN : Result.FAIL,
        "none is running in the group " + group + "; start one with `wayfield serve`");
  }

  private void checkLag(List<TopicPartition> inputs) {
    var progress = new ServiceProgress(admin, group);
    long lag = progress.lagByTopic(inputs).values().stream().mapToLong(Long::longValue).sum();
    String waiting = "up to " + Words.count(lag, "record") + " to be read";
    if (lag > LAG_WARNING_THRESHOLD) {
      report.add("lag", Result.WARN, waiting + "; if this grows, add threads or instances");
    }
    report.otherwiseOk("lag", lag == 0 ? "no record waits" : waiting);
  }
}
