package dev.wayfield.deployment;

/** The kinds of principal, each with its own ACLs. */
public enum Role {
  /** The service, its viewer, and commands such as {@code record} that read its internal topics. */
  SERVICE,
  /** The Java client, and {@code send}, {@code tail}, {@code map} and {@code simulate}. */
  CLIENT
}
