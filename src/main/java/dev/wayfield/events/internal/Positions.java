package dev.wayfield.events.internal;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import org.jspecify.annotations.Nullable;

/** Makes positions. Avro's builder is slow, and its constructor changes with each new field. */
public final class Positions {
  private Positions() {}

  public static AgentPosition of(
      String agent, @Nullable String map, @Nullable Place at, @Nullable Long time, boolean gone) {
    var position = new AgentPosition();
    position.setAgent(agent);
    position.setMap(map);
    position.setAt(at);
    position.setTime(time);
    position.setGone(gone);
    return position;
  }
}
