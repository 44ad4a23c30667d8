package dev.wayfield.planner.journal;

/** The topics and stores that the service writes, and that a recording is made from. */
public final class InternalNames {
  public static final String JOURNAL = "journal";
  public static final String RELAY = "relay";
  public static final String CHECKPOINTS = "checkpoints";

  /** Says which dead letters were sent again. The service itself neither reads nor writes it. */
  public static final String RESENT = "resent-letters";

  /** The store of entries that a planner has read but not yet applied, by their offsets. */
  public static final String PLANNER_BACKLOG = "planner-backlog";

  private InternalNames() {}
}
