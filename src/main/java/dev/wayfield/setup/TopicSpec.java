package dev.wayfield.setup;

import dev.wayfield.events.EventRecord;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AclOperation;
import org.jspecify.annotations.Nullable;

/**
 * One topic as a deployment would make it.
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
    /** It reads back what it writes. */
    LOG,
    /** It writes to it, by partition, what {@code record} reads. */
    ARCHIVE,
    CHANGELOG,
    /** Only a command uses it. */
    NONE;

    /** What the service cannot run without. */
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

  NewTopic toNewTopic() {
    return new NewTopic(name, Optional.of(partitions), replicas).configs(config);
  }
}
