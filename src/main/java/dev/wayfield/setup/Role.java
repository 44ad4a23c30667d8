package dev.wayfield.setup;

/** Whom ACLs are for. */
public enum Role {
  /** The service with its viewer, and the commands that read its own topics, as {@code record}. */
  SERVICE,
  /** The Java client, and {@code send}, {@code tail}, {@code map} and {@code simulate}. */
  CLIENT
}
