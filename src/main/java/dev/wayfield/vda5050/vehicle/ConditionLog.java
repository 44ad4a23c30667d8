package dev.wayfield.vda5050.vehicle;

import dev.wayfield.vda5050.message.LogText;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** A vehicle's condition. It logs each change that an operator may have to act on, once. */
final class ConditionLog {
  private static final Logger LOG = LoggerFactory.getLogger(ConditionLog.class);

  private final String agent;
  private VehicleCondition condition = VehicleCondition.WAITING;
  private String logged = "";

  ConditionLog(String agent) {
    this.agent = LogText.quote(agent);
  }

  VehicleCondition condition() {
    return condition;
  }

  void set(VehicleCondition next, String reason) {
    condition = next;
    boolean trouble = next == VehicleCondition.UNAVAILABLE || next == VehicleCondition.OFFLINE;
    String line =
        next.name().toLowerCase(Locale.ROOT) + (trouble ? ": " + LogText.escape(reason) : "");
    if (next == VehicleCondition.WAITING || next == VehicleCondition.WORKING) {
      LOG.trace("{} is {} {}", agent, line, reason);
    } else if (!line.equals(logged)) {
      logged = line;
      LOG.atLevel(trouble ? Level.WARN : Level.INFO).log("{} is {}", agent, line);
    }
  }

  void stopping(String reason) {
    logged = "";
    LOG.info("{} is being stopped: {}", agent, LogText.escape(reason));
  }
}
