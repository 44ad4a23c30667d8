package dev.wayfield.replay.playback;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.engine.trips.TripHandler;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.replay.recording.Recording;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a recording back into the events that led to it, as {@code plan} and {@code send} take
 * them. It starts with the maps and trips as they were, and stamps each event with the time at
 * which the service received it.
 */
public final class EventExport {

  private final Recording recording;
  private final Selection selection;
  private final Consumer<EventRecord> out;
  private final RecordedChanges changes = new RecordedChanges();
  private final ExportedMaps maps;
  private final Map<String, AgentPosition> positions = new LruMap<>(LruMap.AGENTS);
  private final Map<String, Long> tripByAgent = new LruMap<>(LruMap.AGENTS);
  private final Map<Long, String> agentByTicket = new LruMap<>(LruMap.AGENTS);
  private final Set<String> targets = new HashSet<>();
  private final Set<String> members = new HashSet<>();
  private final long[] versionByPartition;

  /**
   * Versions differ on another cluster, so a request that waited for one is written after that
   * change.
   */
  private final Deque<Deferred> deferred = new ArrayDeque<>();

  private long time;

  /** {@code write} takes the version that the exported request or query is to ask for. */
  private record Deferred(
      int partition, long ticket, long minMapVersion, LongConsumer write, long since) {}

  private EventExport(Recording recording, Selection selection, Consumer<EventRecord> out) {
    this.recording = recording;
    this.selection = selection;
    this.out = out;
    maps = new ExportedMaps(out);
    versionByPartition = new long[recording.header().getPartitions()];
  }

  public static void events(Recording recording, Selection selection, Consumer<EventRecord> out) {
    new EventExport(recording, selection, out).run();
  }

  /**
   * Reads a recording to its end, and narrows a selection to the maps that its requests use. A
   * member's answers depend on its whole fleet, so then it takes in all agents of those maps.
   */
  public static Selection narrowed(Recording recording, Selection selection) {
    Set<String> used = new HashSet<>();
    Set<String> fleets = new HashSet<>();
    BiConsumer<String, String> noteMember =
        (agent, map) -> {
          if (selection.has(agent, map)) {
            fleets.add(map);
          }
        };
    Consumer<Asked> note =
        asked -> {
          RouteRequest request = asked.getRequest();
          if (request.getMap() != null && selection.has(request.getAgent(), request.getMap())) {
            used.add(request.getMap());
            if (TripHandler.isCoordinated(asked)) {
              fleets.add(request.getMap());
            }
          }
        };
    for (Planner planner : new Replay(recording).planners()) {
      planner.open().forEach(note);
      planner.members().forEach(member -> noteMember.accept(member.getAgent(), member.getMap()));
    }
    for (RecordedStep step : recording.steps()) {
      if (step.getEntry().getBody() instanceof Asked asked) {
        note.accept(asked);
      } else if (step.getEntry().getBody() instanceof Reported reported) {
        noteMember.accept(reported.getPosition().getAgent(), reported.getMap());
      }
    }
    used.addAll(fleets);
    return new Selection(
        fleets.isEmpty() ? selection.agent() : null, used, selection.from(), selection.to());
  }

  private void run() {
    var replay = new Replay(recording);
    if (selection.from() > Long.MIN_VALUE) {
      replay.stopAfterTime(selection.from() - 1);
      // A sliced change may have begun before the selection.
      replay.steps().forEach(step -> changes.take(step.recorded()));
    }
    RecordedStep first = recording.peek();
    time = first == null ? Math.max(0, recording.time()) : first.getEntry().getTime();
    writeInitialState(replay);
    for (RecordedStep step : recording.stepsUntil(selection.to())) {
      time = recording.time();
      flushDeferred(time - Limits.REQUEST_WAIT_MS);
      export(step);
    }
    flushDeferred(Long.MAX_VALUE);
  }

  /**
   * Writes the requests whose version never came, with an unreachable version so that they expire
   * again.
   */
  private void flushDeferred(long since) {
    while (!deferred.isEmpty() && deferred.getFirst().since() < since) {
      deferred.removeFirst().write().accept(Long.MAX_VALUE);
    }
  }

  private void writeInitialState(Replay replay) {
    List<Planner> planners = replay.planners();
    maps.writeInitialState(replay.furthestBehind(), selection, time);
    for (Planner planner : planners) {
      planner
          .members()
          .forEach(member -> exportReport(Objects.requireNonNull(member.getMap()), member));
    }
    for (int partition = 0; partition < planners.size(); partition++) {
      Planner planner = planners.get(partition);
      versionByPartition[partition] = planner.handledVersion();
      for (Asked asked : planner.open()) {
        exportRequest(partition, asked);
      }
      for (Queried queried : planner.openQueries()) {
        exportQuery(partition, queried);
      }
    }
  }

  private void export(RecordedStep step) {
    int partition = step.getPartition();
    Object body = step.getEntry().getBody();
    long version = ChangeAssembler.version(step.getEntry());
    if (version > 0) {
      MapChange change = changes.take(step);
      if (change != null && selection.hasMap(change.getMap())) {
        maps.export(change, version, time);
      }
      if (change != null || body instanceof MapChanged) {
        versionByPartition[partition] = version;
        Predicate<Deferred> due = each -> !mustWait(each);
        deferred.stream().filter(due).forEach(each -> each.write().accept(0));
        deferred.removeIf(due);
      }
    } else if (body instanceof Asked asked) {
      exportRequest(partition, asked);
    } else if (body instanceof Queried queried) {
      exportQuery(partition, queried);
    } else if (body instanceof Moved moved && agentByTicket.get(moved.getTicket()) != null) {
      writePosition(moved.getPosition());
    } else if (body instanceof Reported reported) {
      exportReport(reported.getMap(), reported.getPosition());
    } else if (body instanceof HandedOver handed
        && agentByTicket.get(handed.getAsked().getTicket()) == null) {
      // At the start of the recording, it was between two planners.
      exportRequest(partition, handed.getAsked());
    } else if (body instanceof TargetMoved moved && isChased(moved)) {
      writePosition(moved.getPosition());
    } else if (body instanceof Ended ended) {
      exportEnd(ended);
    }
  }

  private void exportRequest(int partition, Asked asked) {
    RouteRequest request = asked.getRequest();
    String agent = request.getAgent();
    if (!selection.has(agent, request.getMap())) {
      return;
    }
    agentByTicket.put(asked.getTicket(), agent);
    writeOrDefer(
        new Deferred(
            partition,
            asked.getTicket(),
            request.getMinMapVersion(),
            version -> write(asked, version),
            time));
  }

  private void exportQuery(int partition, Queried queried) {
    Query query = queried.getQuery();
    if (selection.hasQueryOn(query.getMap())) {
      LongConsumer write =
          version ->
              out.accept(Query.newBuilder(query).setTime(time).setMinMapVersion(version).build());
      writeOrDefer(
          new Deferred(partition, queried.getTicket(), query.getMinMapVersion(), write, time));
    }
  }

  private void writeOrDefer(Deferred event) {
    if (mustWait(event)) {
      deferred.add(event);
    } else {
      event.write().accept(0);
    }
  }

  /** A member's position counts even if it is an old one, since the intake has let it through. */
  private void exportReport(String fleet, AgentPosition position) {
    String agent = position.getAgent();
    if (!selection.has(agent, fleet)) {
      return;
    }
    if (!position.getGone() && fleet.equals(position.getMap())) {
      members.add(agent);
      write(position, true);
    } else if (!Objects.equals(position, positions.get(agent))) {
      // Otherwise the fleet that it joins has had this position first.
      members.remove(agent);
      write(position, position.getCoordinated());
    }
  }

  private boolean mustWait(Deferred event) {
    return event.minMapVersion() > versionByPartition[event.partition()];
  }

  private void write(Asked asked, long minMapVersion) {
    RouteRequest request = asked.getRequest();
    String agent = request.getAgent();
    if (selection.agent() != null && request.getChase() != null) {
      targets.add(request.getChase());
    }
    if (request.getChase() != null) {
      writePositionOrGone(request.getChase(), asked.getTarget());
    }
    writePositionOrGone(agent, asked.getPosition());
    // Two trips of one millisecond may reach different planners in either order. The later wins.
    boolean follow =
        request.getFollow()
            && tripByAgent.merge(agent, asked.getTicket(), Math::max) == asked.getTicket();
    out.accept(
        RouteRequest.newBuilder(request)
            .setTime(time)
            .setMinMapVersion(minMapVersion)
            .setFollow(follow)
            .build());
  }

  private boolean isChased(TargetMoved moved) {
    return selection.hasMap(moved.getMap())
        && (selection.agent() == null || targets.contains(moved.getPosition().getAgent()));
  }

  private void exportEnd(Ended ended) {
    String agent = agentByTicket.remove(ended.getTicket());
    deferred.removeIf(each -> each.ticket() == ended.getTicket());
    if (agent == null || !Objects.equals(tripByAgent.get(agent), ended.getTicket())) {
      return;
    }
    if (ended.getReason() == EndReason.CANCELLED) {
      out.accept(RouteRequest.newBuilder().setAgent(agent).setTime(time).setCancel(true).build());
    } else if (ended.getReason() == EndReason.GONE && ended.getFleet() == null) {
      writeGone(agent);
    }
  }

  /**
   * The journal has no entry when an agent with no trip leaves. Its next request just lacks a
   * position.
   */
  private void writePositionOrGone(String agent, @Nullable AgentPosition position) {
    AgentPosition known = positions.get(agent);
    if (position != null && position.getMap() != null) {
      writePosition(position);
    } else if (known != null && !known.getGone() && !members.contains(agent)) {
      writeGone(agent);
    }
  }

  private void writeGone(String agent) {
    positions.remove(agent);
    out.accept(Positions.of(agent, null, null, time, true));
  }

  /**
   * One position may reach several planners, and comes again with each request. All of a member's
   * reach its fleet.
   */
  private void writePosition(AgentPosition position) {
    AgentPosition known = positions.get(position.getAgent());
    boolean isNew = known == null || (!known.equals(position) && timeOf(known) <= timeOf(position));
    if (isNew && !members.contains(position.getAgent())) {
      write(position, position.getCoordinated());
    }
  }

  private void write(AgentPosition position, boolean coordinated) {
    positions.put(position.getAgent(), position);
    out.accept(
        AgentPosition.newBuilder(position).setTime(time).setCoordinated(coordinated).build());
  }

  private static long timeOf(AgentPosition position) {
    return Objects.requireNonNullElse(position.getTime(), Long.MAX_VALUE);
  }
}
