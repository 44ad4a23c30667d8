package dev.wayfield.engine.trips;

/**
 * A fault of Wayfield's own that came while one request was evaluated, so only that one need fail.
 */
public final class TripFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long ticket;

  public TripFault(long ticket, Throwable cause) {
    super("while answering the request with ticket " + ticket, cause);
    this.ticket = ticket;
  }

  public long ticket() {
    return ticket;
  }
}
