package dev.wayfield.engine.intake;

import dev.wayfield.events.internal.IntakeAgent;
import dev.wayfield.events.internal.IntakeLease;
import java.util.ArrayList;
import java.util.List;

/**
 * Records on which maps an agent is being chased. Planners tell an intake nothing, so it cannot
 * know when the last chase ends. Instead, each record of a chaser renews a lease, which otherwise
 * lapses.
 */
final class ChaseLeases {
  private static final int MOST_PER_AGENT = 64;

  private ChaseLeases() {}

  /** Returns false if the lease is fresh enough as it is. */
  static boolean renew(IntakeAgent target, String map, long now, long inputTime) {
    for (IntakeLease lease : target.getLeases()) {
      if (lease.getMap().equals(map) && now - lease.getRenewedAt() < Intake.REFRESH_MS) {
        return false;
      }
    }
    List<IntakeLease> leases = new ArrayList<>(target.getLeases());
    leases.removeIf(lease -> lease.getMap().equals(map) || hasExpired(lease, inputTime));
    if (leases.size() == MOST_PER_AGENT) {
      leases.remove(0);
    }
    leases.add(new IntakeLease(map, now));
    target.setLeases(leases);
    return true;
  }

  static boolean hasExpired(IntakeLease lease, long inputTime) {
    return inputTime - lease.getRenewedAt() >= Intake.IDLE_MS;
  }
}
