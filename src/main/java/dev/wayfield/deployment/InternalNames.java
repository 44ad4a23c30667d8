package dev.wayfield.deployment;

import dev.wayfield.client.Cluster;

/** The names that a deployment takes on a cluster, beside its public topics and its group. */
public final class InternalNames {
  /** The store of a planner's logical state. */
  public static final String PLANNER = "planner";

  /** The store of entries that a planner has read but not yet applied, by their offsets. */
  public static final String PLANNER_BACKLOG = "planner-backlog";

  private static final String JOURNAL = "journal";

  private InternalNames() {}

  public static String journal(Cluster cluster) {
    return cluster.topics().prefixed(JOURNAL);
  }

  /** Whether this may be the journal of any deployment. */
  public static boolean isJournal(String topic) {
    return topic.endsWith(JOURNAL);
  }

  public static String relay(Cluster cluster) {
    return cluster.topics().prefixed("relay");
  }

  public static String checkpoints(Cluster cluster) {
    return cluster.topics().prefixed("checkpoints");
  }

  /** See {@link SnapshotRecord}. */
  public static String mapSnapshots(Cluster cluster) {
    return cluster.topics().prefixed("map-snapshots");
  }

  /** Kafka Streams chooses this name. */
  public static String changelog(Cluster cluster, String store) {
    return cluster.serviceGroup() + "-" + store + "-changelog";
  }

  /** Says which dead letters were sent again. The service itself neither reads nor writes it. */
  public static String resentLetters(Cluster cluster) {
    return cluster.topics().prefixed("resent-letters");
  }

  /** The transactional id under which dead letters are sent again. */
  public static String resenderId(Cluster cluster) {
    return cluster.serviceGroup() + "-resend";
  }
}
