package dev.wayfield.engine;

import dev.wayfield.engine.journal.InternalFault;
import dev.wayfield.engine.trips.TripFault;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The faults that one entry has met so far, and the requests that must fail because of them. */
final class EntryFaults {
  /** Each fault costs a restore. After this many, the entry's other requests fail untried. */
  private static final int MAX_FAILED_REQUESTS = 4;

  private final Set<Long> failedTickets = new HashSet<>();
  private boolean retried;
  private String message = InternalFault.MESSAGE;

  /** Begins an entry. */
  void clear() {
    if (retried) {
      retried = false;
      failedTickets.clear();
    }
  }

  /** Logs a fault, and says whether to try the entry again. */
  boolean allowsRetryAfter(Throwable fault) {
    message = InternalFault.report(Planner.class, fault);
    boolean first = !retried;
    retried = true;
    return first || (fault instanceof TripFault inRequest && failedTickets.add(inRequest.ticket()));
  }

  /** What to tell those whose requests fail. */
  String message() {
    return message;
  }

  Optional<String> failureOf(long ticket) {
    boolean failed =
        retried && (failedTickets.size() >= MAX_FAILED_REQUESTS || failedTickets.contains(ticket));
    return failed ? Optional.of(message) : Optional.empty();
  }
}
