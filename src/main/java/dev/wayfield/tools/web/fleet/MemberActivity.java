package dev.wayfield.tools.web.fleet;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a member is doing. It moves by its grant, whatever the status of its trip. */
public enum MemberActivity {
  MOVING,
  /** It waits in ordinary traffic. */
  HELD,
  /** It waits, and waiting alone will not help. */
  JAMMED,
  /** It has not used its grant for so long that others go round it. */
  STALLED,
  HALTED,
  /** Its trip has no route, or its position is refused. */
  STUCK,
  IDLE;

  private final String label = name().toLowerCase(Locale.ROOT);

  @JsonValue
  public String label() {
    return label;
  }
}
