package dev.wayfield.vda5050.vehicle;

import dev.wayfield.vda5050.message.LogText;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** A vehicle's condition. It logs each change that an operator may have to act on, once. */
final class ConditionLog {
  private static final Logger LOG = LoggerFactory.getLogger(ConditionLog.class);
  private static final long LONG_WAIT_MS = 15_000;

  private final String agent;
  private VehicleCondition condition = VehicleCondition.WAITING;
  private String logged = "";
  private long waitingSince;

  ConditionLog(String agent) {
    this.agent = LogText.quote(agent);
  }

  VehicleCondition condition() {
    return condition;
  }

  void set(VehicleCondition next, String reason) {
    condition = next;
    waitingSince = 0;
    if (next == VehicleCondition.UNAVAILABLE || next == VehicleCondition.OFFLINE) {
      log(Level.WARN, next.name().toLowerCase(Locale.ROOT) + ": " + reason);
    } else if (next == VehicleCondition.READY) {
      log(Level.INFO, "ready");
    }
  }

  /** A wait is logged only if it lasts. */
  void waitFor(String what, long now) {
    condition = VehicleCondition.WAITING;
    waitingSince = waitingSince == 0 ? now : waitingSince;
    if (now - waitingSince >= LONG_WAIT_MS) {
      log(Level.WARN, "slow " + what);
    }
  }

  private void log(Level level, String line) {
    if (!line.equals(logged)) {
      logged = line;
      LOG.atLevel(level).log("{} is {}", agent, LogText.escape(line));
    }
  }

  void stopping(String reason) {
    logged = "";
    LOG.info("{} is being stopped: {}", agent, LogText.escape(reason));
  }
}
