package dev.wayfield.vda5050.message;

/** A message from MQTT that cannot be used. The text may quote it, so escape that for a log. */
public final class BadMessageException extends Exception {
  private static final long serialVersionUID = 1;

  /** Why, as the metrics count it. */
  public enum Kind {
    OVERSIZED,
    MALFORMED,
    /** It is of a version that the bridge does not speak. */
    VERSION,
    /** It is from a vehicle that the bridge cannot take on. */
    REFUSED
  }

  private final Kind kind;

  public BadMessageException(Kind kind, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
