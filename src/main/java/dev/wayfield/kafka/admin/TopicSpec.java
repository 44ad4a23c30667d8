package dev.wayfield.kafka.admin;

import dev.wayfield.events.EventRecord;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AclOperation;
import org.jspecify.annotations.Nullable;

/**
 * A topic that a deployment needs, with the settings to create it with.
 *
 * @param replicas empty leaves the number to the brokers
 * @param type the event that its values hold, if they have a schema
 */
public record TopicSpec(
    String name,
    Use use,
    int partitions,
    Optional<Short> replicas,
    SortedMap<String, String> config,
    @Nullable Class<? extends EventRecord> type) {

  /** What the service does with a topic. */
  public enum Use {
    INPUT,
    OUTPUT,
    /** The service writes it and reads it back. */
    LOG,
    /** The service writes it by partition, for commands such as {@code record} to read. */
    ARCHIVE,
    CHANGELOG,
    /** Only a command uses it. */
    NONE;

    /** The ACL operations that the service needs on such a topic. */
    public Set<AclOperation> operations() {
      return switch (this) {
        case INPUT -> EnumSet.of(AclOperation.READ);
        case OUTPUT, ARCHIVE -> EnumSet.of(AclOperation.WRITE);
        case LOG, CHANGELOG -> EnumSet.of(AclOperation.READ, AclOperation.WRITE);
        case NONE -> Set.of();
      };
    }

    /** Whether its number of partitions matters, and no record of it may be lost. */
    boolean isStrict() {
      return this != OUTPUT && this != NONE;
    }
  }

  /** Whether the service's group reads it. */
  public boolean isSource() {
    return use == Use.INPUT || use == Use.LOG;
  }

  public TopicSpec withReplicas(Optional<Short> copies) {
    return new TopicSpec(name, use, partitions, copies, config, type);
  }

  NewTopic toNewTopic() {
    return new NewTopic(name, Optional.of(partitions), replicas).configs(config);
  }
}
