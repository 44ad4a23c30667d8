package dev.wayfield.planner.trips;

/** A fault of ours that struck while one request was being looked at. */
public final class TripFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long ticket;

  TripFault(long ticket, Throwable cause) {
    super("while answering the request with ticket " + ticket, cause);
    this.ticket = ticket;
  }

  public long ticket() {
    return ticket;
  }
}
