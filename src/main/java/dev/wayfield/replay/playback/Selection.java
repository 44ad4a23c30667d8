package dev.wayfield.replay.playback;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.QueryAnswer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of a recording to look at.
 *
 * @param agent null for all
 * @param maps null for all
 * @param from the first time, in epoch milliseconds
 * @param to the last time
 */
public record Selection(@Nullable String agent, @Nullable Set<String> maps, long from, long to) {

  public boolean hasTime(long time) {
    return from <= time && time <= to;
  }

  public boolean hasMap(@Nullable String map) {
    return maps == null || (map != null && maps.contains(map));
  }

  public boolean has(String agent, @Nullable String map) {
    return (this.agent == null || this.agent.equals(agent)) && hasMap(map);
  }

  /** A query has no agent, so it is selected only if all agents are. */
  public boolean hasQueryOn(@Nullable String map) {
    return agent == null && hasMap(map);
  }

  /** For a next step, a full path or the answer to a query. */
  public boolean hasAnswer(EventRecord answer) {
    return answer instanceof QueryAnswer toQuery
        ? hasQueryOn(toQuery.getMap())
        : has((String) answer.get("agent"), (String) answer.get("map"));
  }
}
