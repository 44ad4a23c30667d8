package dev.wayfield.tools.web.page;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.replay.playback.RecordedAnswer;
import dev.wayfield.tools.web.fleet.FleetTracker;
import dev.wayfield.tools.web.fleet.MemberMarker;
import dev.wayfield.tools.web.fleet.MemberState;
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
 * The agents of a cluster, built from their positions, requests and answers. Its memory is bounded.
 * It keeps no state for a browser: each sends a cursor that says what it has seen.
 */
final class AgentTracker {
  static final int MAX_AGENTS = 100_000;

  private static final int MAX_ROUTE_CORNERS = 1_000_000;
  private static final int MAX_DETOURS = 48;
  private static final int MAX_MATCHES = 10;
  private static final long DETOUR_MS = 4000;
  private static final long MAX_FUTURE_MS = 60_000;
  private static final long EVICT_AFTER_MS = 2 * 60 * 60 * 1000;

  /**
   * What changed on one map since a cursor.
   *
   * @param whole true if the rows list every agent, and not just those that changed
   */
  record Update(String cursor, boolean whole, List<AgentView.Row> rows, List<Detour> detours) {}

  /** A route that a map change caused. */
  record Detour(String agent, long time, List<PlaceView> path) {}

  record Match(String name, @Nullable String map) {}

  private record SequencedDetour(long sequence, @Nullable String map, Detour detour) {}

  /** Tells this tracker's cursors from those that a browser got before a restart. */
  private final String cursorPrefix = UUID.randomUUID().toString().substring(0, 9);

  /** Least recently seen first. */
  private final Map<String, AgentView> agents = new LinkedHashMap<>();

  private final RoutePolylines<RequestView> routes = new RoutePolylines<>(MAX_ROUTE_CORNERS);
  private final RoutePolylines<RequestView> lookaheads =
      new RoutePolylines<>(MAX_ROUTE_CORNERS / 10);

  private final Deque<SequencedDetour> detours = new ArrayDeque<>();
  private final AnswerRates figures = new AnswerRates();
  private long sequence;
  private int memberCount;

  /** When an agent last left a map. A browser with an older cursor gets all agents again. */
  private long lastDepartureSequence;

  /** Takes in a position, a request or an answer that was seen at {@code time}. */
  synchronized void apply(EventRecord event, long time) {
    sequence++;
    if (event instanceof AgentPosition position && TextLimits.isUsable(position.getAgent())) {
      move(position, time);
    } else if (event instanceof RouteRequest request && TextLimits.isUsable(request.getAgent())) {
      touch(request.getAgent(), time).requests.add(request, time);
    } else if (event instanceof NextStep step && TextLimits.isUsable(step.getAgent())) {
      step(step, AnswerView.of(RecordedAnswer.of(step), time));
    } else if (event instanceof FullPath path && TextLimits.isUsable(path.getAgent())) {
      reroute(path, AnswerView.of(RecordedAnswer.of(path), time));
    }
    evictStale(time);
  }

  private void move(AgentPosition position, long now) {
    long time = Objects.requireNonNullElse(position.getTime(), now);
    AgentView agent = touch(position.getAgent(), now);
    boolean placed = !position.getGone() && position.getMap() != null && position.getAt() != null;
    if (time > now + MAX_FUTURE_MS || !(placed || position.getGone())) {
      return;
    }
    // Its coordinator may have placed a member before an old position by which it left was read.
    boolean leaves = !placed || !Objects.equals(position.getMap(), agent.map);
    if (agent.member != null && leaves && time < agent.positionTime) {
      return;
    }
    agent.order = agent.order.next(agent.positionTime, time, position.getGone());
    if (!agent.order.isInOrder()) {
      return;
    }
    String map = placed ? TextLimits.truncate(position.getMap()) : null;
    place(agent, map, position.getAt(), time);
    agent.positionIsTimed = position.getTime() != null;
  }

  private void place(AgentView agent, @Nullable String map, @Nullable Place at, long time) {
    if (agent.map != null && !agent.map.equals(map)) {
      lastDepartureSequence = sequence;
      setMember(agent, null);
    }
    agent.moveTo(map, map == null ? null : PlaceView.of(Objects.requireNonNull(at)));
    agent.positionTime = map == null ? Long.MIN_VALUE : time;
  }

  /** Takes from the fleets what their members do, and where those are that it has not seen. */
  void followMembers(FleetTracker fleets, long time) {
    fleets.refresh(time, this::positionTimeOf, (name, marker) -> onMember(name, marker, time));
  }

  private synchronized long positionTimeOf(String name) {
    AgentView agent = agents.get(name);
    return agent == null ? Long.MIN_VALUE : agent.positionTime;
  }

  private synchronized void onMember(String name, @Nullable MemberMarker marker, long time) {
    sequence++;
    AgentView agent = touch(name, time);
    if (marker == null) {
      // It has left the fleet's map, by a position that was not read.
      if (agent.member != null) {
        place(agent, null, null, time);
      }
      return;
    }
    MemberState member = marker.member();
    long positionTime = Objects.requireNonNullElse(member.positionTime(), Long.MIN_VALUE);
    if (positionTime > agent.positionTime || agent.positionTime == Long.MIN_VALUE) {
      place(agent, member.map(), member.at(), positionTime);
    }
    setMember(agent, member.map().equals(agent.map) ? marker : null);
  }

  private void setMember(AgentView agent, @Nullable MemberMarker marker) {
    memberCount += (marker == null ? 0 : 1) - (agent.member == null ? 0 : 1);
    agent.member = marker;
  }

  private void step(NextStep step, AnswerView answer) {
    AgentView agent = touch(step.getAgent(), answer.time());
    RequestView request =
        file(agent, step.getFrom(), answer, AnswerHistory.Topic.NEXT_STEPS, step.getGrant());

    if (request != null && agent.requests.isLatest(request, answer)) {
      request.ends = RequestView.Ends.of(step.getFrom(), step.getNext(), step.getTo());
      lookaheads.put(
          request, step.getGrant() ? List.of() : RoutePolylines.corners(step.getAhead()));
    }
  }

  private void reroute(FullPath path, AnswerView answer) {
    AgentView agent = touch(path.getAgent(), answer.time());
    RequestView request =
        file(agent, path.getFrom(), answer, AnswerHistory.Topic.FULL_PATHS, false);
    if (request == null) {
      return;
    }
    if (agent.requests.isLatest(request, answer)) {
      Place next = path.getPath().size() > 1 ? path.getPath().get(1) : null;
      request.ends = RequestView.Ends.of(path.getFrom(), next, path.getTo());
    }
    List<PlaceView> corners = RoutePolylines.corners(path.getPath());
    routes.put(request, corners);
    if (answer.cause() == Cause.MAP_CHANGE) {
      var detour = new Detour(path.getAgent(), answer.time(), corners);
      detours.addLast(new SequencedDetour(sequence, answer.map(), detour));
      if (detours.size() > MAX_DETOURS) {
        detours.removeFirst();
      }
    }
  }

  /** Returns the request that is answered, if the answer's places belong to one. */
  private @Nullable RequestView file(
      AgentView agent,
      @Nullable Place from,
      AnswerView answer,
      AnswerHistory.Topic topic,
      boolean isGrant) {
    // A one-off request may start anywhere, but an answer to a position starts at the agent.
    if (from != null && (answer.cause() == Cause.POSITION || agent.answeredFloor == null)) {
      agent.answeredFloor = TextLimits.truncate(from.getFloor());
    }
    AgentRequests.Filed filed = agent.requests.add(answer, topic, isGrant);
    if (filed.isNew()) {
      figures.count(answer);
    }
    if (answer.cause() == Cause.MAP_CHANGE) {
      agent.detouredAt = Math.max(agent.detouredAt, answer.time());
    }
    return filed.request();
  }

  private void forget(RequestView request) {
    routes.remove(request);
    lookaheads.remove(request);
  }

  private AgentView touch(String name, long time) {
    AgentView agent =
        Objects.requireNonNullElseGet(agents.remove(name), () -> new AgentView(name, this::forget));
    agents.put(agent.name, agent);
    agent.sequence = sequence;
    agent.lastSeenAt = Math.max(agent.lastSeenAt, time);
    return agent;
  }

  private void evictStale(long time) {
    while (!agents.isEmpty()) {
      AgentView oldest = agents.values().iterator().next();
      if (agents.size() - memberCount <= MAX_AGENTS && oldest.lastSeenAt > time - EVICT_AFTER_MS) {
        return;
      }
      // A member holds its place however long it is silent.
      if (oldest.member != null) {
        touch(oldest.name, time);
        continue;
      }
      agents.remove(oldest.name);
      oldest.requests.forgetAll();

      if (oldest.map != null) {
        lastDepartureSequence = sequence;
      }
    }
  }

  synchronized Update since(String cursor, @Nullable String map, long time) {
    long seen =
        cursor.startsWith(cursorPrefix)
            ? NumberUtils.toLong(cursor.substring(cursorPrefix.length()), -1)
            : -1;
    boolean whole = seen < lastDepartureSequence;
    long after = whole ? -1 : seen;
    List<AgentView.Row> rows = new ArrayList<>();
    for (AgentView agent : agents.values()) {
      PlaceView at = agent.at;
      if (agent.sequence > after && at != null && Objects.equals(agent.map, map)) {
        rows.add(
            new AgentView.Row(
                agent.name,
                at.x(),
                at.y(),
                at.node(),
                agent.activity(),
                agent.detouredAt,
                agent.floor(),
                at.z()));
      }
    }
    List<Detour> fresh =
        detours.stream()
            .filter(kept -> kept.sequence > after && Objects.equals(kept.map, map))
            .map(SequencedDetour::detour)
            .filter(detour -> time - detour.time < DETOUR_MS)
            .toList();
    return new Update(cursorPrefix + sequence, whole, rows, fresh);
  }

  synchronized AgentView.@Nullable Detail detail(String name) {
    AgentView agent = agents.get(name);
    if (agent == null) {
      return null;
    }
    RequestView request = agent.requests.current();
    AnswerView latest = agent.requests.latest();
    DestinationView destination = request == null ? null : request.destination;
    RequestView routed = latest != null && latest.cost() != null ? request : null;
    List<PlaceView> ahead = routed == null ? List.of() : lookaheads.get(routed);
    return new AgentView.Detail(
        name,
        agent.knownMap(),
        agent.at == null ? null : agent.at.on(agent.floor()),
        agent.activity(),
        request != null && request.isTrip,
        destination,
        latest,
        latest == null ? null : agent.startOf(latest, destination),
        routed == null ? RequestView.Ends.NONE : routed.ends,
        routed == null ? List.of() : routes.get(routed),
        agent.member == null ? ahead : List.of(),
        agent.member != null,
        agent.positionTime == Long.MIN_VALUE ? null : agent.positionTime,
        agent.requests.tripLines(),
        agent.requests.oneOffs());
  }

  /** How many agents on a map have a trip under way to a named goal. */
  synchronized int tripsTo(String map, String goal) {
    return (int)
        agents.values().stream()
            .filter(agent -> goal.equals(agent.requests.tripGoal()) && map.equals(agent.knownMap()))
            .count();
  }

  /**
   * A few agents whose names contain {@code text}, ignoring case. An exact match is first, then
   * shorter names.
   */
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

  synchronized AnswerRates.Reading figures(long time) {
    return figures.read(time);
  }
}
