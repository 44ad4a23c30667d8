package dev.wayfield.web;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.replay.Reply;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The agents of a cluster, folded from their positions, requests and answers. All in it is bounded,
 * and none of it belongs to a browser: a browser's cursor says what that one has seen.
 */
final class Fleet {
  static final int MAX_AGENTS = 100_000;

  private static final int MAX_ROUTE_CORNERS = 1_000_000;
  private static final int MAX_DETOURS = 48;
  private static final int MAX_MATCHES = 10;
  private static final long DETOUR_MS = 4000;
  private static final long MAX_FUTURE_MS = 60_000;
  private static final long FORGET_MS = 2 * 60 * 60 * 1000;

  /**
   * What changed on one map since a cursor.
   *
   * @param whole true if the rows are all the agents there are
   */
  record News(String cursor, boolean whole, List<Agent.Row> rows, List<Detour> detours) {}

  /** A route that a map change caused. */
  record Detour(String agent, long time, List<Position> path) {}

  record Match(String name, @Nullable String map) {}

  private record StampedDetour(long stamp, @Nullable String map, Detour detour) {}

  /** Begins this fleet's cursors, so that another's is never taken for one of them. */
  private final String cursorPrefix = UUID.randomUUID().toString().substring(0, 9);

  /** Least recently heard of first. */
  private final Map<String, Agent> agents = new LinkedHashMap<>();

  private final Trails routes = new Trails(MAX_ROUTE_CORNERS);
  private final Trails aheads = new Trails(MAX_ROUTE_CORNERS / 10);
  private final Deque<StampedDetour> detours = new ArrayDeque<>();
  private final Figures figures = new Figures();
  private long stamp;

  /** The stamp at which an agent last left a map. A cursor from before it gets all agents again. */
  private long departure;

  /** Takes in a position, a request or an answer that was seen at {@code time}. */
  synchronized void apply(EventRecord event, long time) {
    stamp++;
    if (event instanceof AgentPosition position && Names.isUsable(position.getAgent())) {
      move(position, time);
    } else if (event instanceof RouteRequest request && Names.isUsable(request.getAgent())) {
      if (!request.getCancel()) {
        touch(request.getAgent(), time).wish = Agent.Wish.of(request);
      }
    } else if (event instanceof NextStep step && Names.isUsable(step.getAgent())) {
      Answer answer = Answer.of(Reply.of(step), time);
      note(step.getAgent(), answer, History.Topic.NEXT_STEPS);
      aheads.put(step.getAgent(), answer.request(), Trails.corners(step.getAhead()));
    } else if (event instanceof FullPath path && Names.isUsable(path.getAgent())) {
      reroute(path, Answer.of(Reply.of(path), time));
    }
    forgetStale(time);
  }

  private void move(AgentPosition position, long now) {
    long time = Objects.requireNonNullElse(position.getTime(), now);
    Agent agent = touch(position.getAgent(), now);
    boolean placed = !position.getGone() && position.getMap() != null && position.getAt() != null;
    if (time < agent.positionTime
        || time > now + MAX_FUTURE_MS
        || !(placed || position.getGone())) {
      return;
    }
    String map = placed ? Names.cut(position.getMap()) : null;
    if (agent.map != null && !agent.map.equals(map)) {
      departure = stamp;
    }
    agent.map = map;
    agent.at = map == null ? null : Position.of(Objects.requireNonNull(position.getAt()));
    agent.positionTime = placed ? time : Long.MIN_VALUE;
  }

  private void reroute(FullPath path, Answer answer) {
    note(path.getAgent(), answer, History.Topic.FULL_PATHS);
    // The end of a replaced trip may trail the route of the new one.
    if (answer.status() == Status.CANCELLED) {
      return;
    }
    List<Position> corners = Trails.corners(path.getPath());
    routes.put(path.getAgent(), answer.request(), corners);
    if (answer.cause() == Cause.MAP_CHANGE) {
      var detour = new Detour(path.getAgent(), answer.time(), corners);
      detours.addLast(new StampedDetour(stamp, answer.map(), detour));
      if (detours.size() > MAX_DETOURS) {
        detours.removeFirst();
      }
    }
  }

  private void note(String name, Answer answer, History.Topic topic) {
    Agent agent = touch(name, answer.time());
    if (agent.history.add(answer, topic)) {
      figures.count(answer);
    }
    if (answer.cause() == Cause.MAP_CHANGE) {
      agent.detouredAt = Math.max(agent.detouredAt, answer.time());
    }
  }

  private Agent touch(String name, long time) {
    Agent agent = Objects.requireNonNullElseGet(agents.remove(name), () -> new Agent(name));
    agents.put(agent.name, agent);
    agent.stamp = stamp;
    agent.heardAt = Math.max(agent.heardAt, time);
    return agent;
  }

  private void forgetStale(long time) {
    while (!agents.isEmpty()) {
      Agent oldest = agents.values().iterator().next();
      if (agents.size() <= MAX_AGENTS && oldest.heardAt > time - FORGET_MS) {
        return;
      }
      agents.remove(oldest.name);
      routes.remove(oldest.name);
      aheads.remove(oldest.name);
      if (oldest.map != null) {
        departure = stamp;
      }
    }
  }

  synchronized News since(String cursor, @Nullable String map, long time) {
    long seen =
        cursor.startsWith(cursorPrefix)
            ? NumberUtils.toLong(cursor.substring(cursorPrefix.length()), -1)
            : -1;
    boolean whole = seen < departure;
    long after = whole ? -1 : seen;
    List<Agent.Row> rows = new ArrayList<>();
    for (Agent agent : agents.values()) {
      Position at = agent.at;
      if (agent.stamp > after && at != null && Objects.equals(agent.map, map)) {
        rows.add(
            new Agent.Row(agent.name, at.x(), at.y(), at.node(), agent.mood(), agent.detouredAt));
      }
    }
    List<Detour> fresh =
        detours.stream()
            .filter(kept -> kept.stamp > after && Objects.equals(kept.map, map))
            .map(StampedDetour::detour)
            .filter(detour -> time - detour.time < DETOUR_MS)
            .toList();
    return new News(cursorPrefix + stamp, whole, rows, fresh);
  }

  synchronized Agent.@Nullable Detail detail(String name) {
    Agent agent = agents.get(name);
    if (agent == null) {
      return null;
    }
    Answer latest = agent.history.latest();
    List<Position> path = List.of();
    List<Position> ahead = List.of();
    if (latest != null && latest.cost() != null) {
      path = routes.get(name, latest.request());
      ahead = aheads.get(name, latest.request());
    }
    return new Agent.Detail(
        name,
        agent.knownMap(),
        agent.at,
        agent.mood(),
        agent.wish,
        path,
        ahead,
        agent.history.lines());
  }

  /** A few agents whose names hold {@code text} in any case: itself first, then the shortest. */
  synchronized List<Match> find(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return agents.values().stream()
        .filter(agent -> agent.name.toLowerCase(Locale.ROOT).contains(wanted))
        .map(agent -> new Match(agent.name, agent.knownMap()))
        .sorted(
            Comparator.comparingInt(
                    (Match match) -> match.name.equals(text) ? 0 : match.name.length())
                .thenComparing(Match::name))
        .limit(MAX_MATCHES)
        .toList();
  }

  synchronized void countDeadLetter() {
    figures.countDeadLetter();
  }

  /** Says that every answer from {@code time} on will be seen, so that rates can be trusted. */
  synchronized void countFrom(long time) {
    figures.countFrom(time);
  }

  synchronized Figures.Reading figures(long time) {
    return figures.read(time);
  }
}
