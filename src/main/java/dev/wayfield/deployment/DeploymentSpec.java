package dev.wayfield.deployment;

import static java.util.stream.Collectors.toSet;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.kafka.admin.AclGrant;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.io.EventTopic;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourceType;

/**
 * The topics and ACLs that one deployment needs.
 *
 * @param transactionalIdPrefix starts the transactional id of each stream thread; no other
 *     deployment's ids start with it
 */
public record DeploymentSpec(
    Cluster cluster, int partitions, List<TopicSpec> topics, String transactionalIdPrefix) {
  /**
   * Topics are named one by one, since a pattern for {@code fleet.} would also open {@code
   * fleet.test.}. Kafka lets whoever may read or write a resource describe it too.
   */
  public List<AclGrant> grants(Role role) {
    return role == Role.SERVICE ? serviceGrants() : clientGrants();
  }

  private List<AclGrant> serviceGrants() {
    String group = cluster.serviceGroup();
    List<String> all = topics.stream().map(TopicSpec::name).toList();
    return List.of(
        AclGrant.on(TOPIC, all, READ, WRITE, DESCRIBE_CONFIGS),
        AclGrant.on(GROUP, List.of(group), READ),
        new AclGrant(
            TRANSACTIONAL_ID, PatternType.PREFIXED, List.of(transactionalIdPrefix), Set.of(WRITE)),
        AclGrant.on(TRANSACTIONAL_ID, List.of(InternalNames.resenderId(cluster)), WRITE));
  }

  private List<AclGrant> clientGrants() {
    Topics names = cluster.topics();
    List<String> read =
        List.of(
            names.nextSteps(),
            names.fullPaths(),
            names.queryAnswers(),
            names.mapStatus(),
            names.deadLetters(),
            names.mapChanges(),
            InternalNames.mapSnapshots(cluster),
            // From this and the group's offsets, `send` tells what the service has consumed.
            InternalNames.relay(cluster));
    return List.of(
        AclGrant.on(TOPIC, EventTopic.inputs(names.prefix()), WRITE),
        AclGrant.on(TOPIC, read, READ),
        AclGrant.on(GROUP, List.of(cluster.serviceGroup()), DESCRIBE));
  }

  /** The operations that the role is granted on one resource. */
  public Set<AclOperation> operations(Role role, ResourceType type, String name) {
    return grants(role).stream()
        .filter(grant -> grant.type() == type && grant.names().contains(name))
        .flatMap(grant -> grant.operations().stream())
        .collect(toSet());
  }
}
