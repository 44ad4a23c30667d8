package dev.wayfield.kafka.admin;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;

/**
 * One topic as the cluster has it.
 *
 * @param config empty if we may use the topic but not inspect it
 */
public record TopicState(TopicDescription description, Map<String, String> config) {
  public int partitions() {
    return description.partitions().size();
  }

  public int replicas() {
    return description.partitions().stream()
        .mapToInt(partition -> partition.replicas().size())
        .min()
        .orElse(0);
  }

  /** The partitions that have a leader. */
  public List<TopicPartition> ledPartitions() {
    return description.partitions().stream()
        .filter(partition -> partition.leader() != null)
        .map(partition -> new TopicPartition(description.name(), partition.partition()))
        .toList();
  }

  public OptionalLong number(String setting) {
    String value = config.get(setting);
    return value == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(value));
  }

  /** The wanted operations that the brokers deny us; none if they do not say. */
  public Set<AclOperation> denied(Set<AclOperation> wanted) {
    return AclGrant.lacking(wanted, description.authorizedOperations());
  }
}
