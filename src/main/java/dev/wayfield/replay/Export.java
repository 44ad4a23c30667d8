package dev.wayfield.replay;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.planner.Planner;
import dev.wayfield.planner.journal.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a recording back into the events that led to it, as {@code plan} and {@code send} take
 * them. It opens with the maps and trips as they stood, and stamps each event with the time at
 * which the service took it in.
 */
public final class Export {

  private final Recording recording;
  private final Selection selection;
  private final Consumer<EventRecord> out;
  private final MapChanges changes = new MapChanges();
  private final ExportedMaps maps;
  private final Map<String, AgentPosition> positions = new RecentMap<>(RecentMap.AGENTS);
  private final Map<String, Long> tripByAgent = new RecentMap<>(RecentMap.AGENTS);
  private final Map<Long, String> agentByTicket = new RecentMap<>(RecentMap.AGENTS);
  private final Set<String> targets = new HashSet<>();
  private final long[] versionByPartition;

  /** Versions start anew elsewhere, so a request that waited for one is put after that change. */
  private final Deque<Early> early = new ArrayDeque<>();

  private long time;

  private record Early(int partition, Asked asked, long since) {}

  private Export(Recording recording, Selection selection, Consumer<EventRecord> out) {
    this.recording = recording;
    this.selection = selection;
    this.out = out;
    maps = new ExportedMaps(out);
    versionByPartition = new long[recording.header().getPartitions()];
  }

  public static void events(Recording recording, Selection selection, Consumer<EventRecord> out) {
    new Export(recording, selection, out).run();
  }

  /** Reads a recording to its end, and leaves out of a selection the maps that it never uses. */
  public static Selection narrowed(Recording recording, Selection selection) {
    Set<String> used = new HashSet<>();
    Consumer<Asked> note =
        asked -> {
          RouteRequest request = asked.getRequest();
          if (request.getMap() != null && selection.has(request.getAgent(), request.getMap())) {
            used.add(request.getMap());
          }
        };
    new Replay(recording).planners().forEach(planner -> planner.open().forEach(note));
    for (RecordedStep step : recording.steps()) {
      if (step.getEntry().getBody() instanceof Asked asked) {
        note.accept(asked);
      }
    }
    return selection.withMaps(used);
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
    openWith(replay);
    for (RecordedStep step : recording.stepsUntil(selection.to())) {
      time = recording.time();
      giveUpWaiting(time - Limits.REQUEST_WAIT_MS);
      export(step);
    }
    giveUpWaiting(Long.MAX_VALUE);
  }

  /** A request whose version did not come still asks for one that will not. */
  private void giveUpWaiting(long since) {
    while (!early.isEmpty() && early.getFirst().since() < since) {
      write(early.removeFirst().asked(), Long.MAX_VALUE);
    }
  }

  private void openWith(Replay replay) {
    List<Planner> planners = replay.planners();
    maps.openWith(replay.furthestBehind(), selection, time);
    for (int partition = 0; partition < planners.size(); partition++) {
      Planner planner = planners.get(partition);
      versionByPartition[partition] = planner.handledVersion();
      for (Asked asked : planner.open()) {
        ask(partition, asked);
      }
    }
  }

  private void export(RecordedStep step) {
    int partition = step.getPartition();
    Object body = step.getEntry().getBody();
    long version = MapChanges.version(step.getEntry());
    if (version > 0) {
      MapChange change = changes.take(step);
      if (change != null && selection.hasMap(change.getMap())) {
        maps.export(change, version, time);
      }
      if (change != null || body instanceof MapChanged) {
        versionByPartition[partition] = version;
        Predicate<Early> due = each -> !isEarly(each.partition(), each.asked());
        early.stream().filter(due).forEach(each -> write(each.asked(), 0));
        early.removeIf(due);
      }
    } else if (body instanceof Asked asked) {
      ask(partition, asked);
    } else if (body instanceof Moved moved && agentByTicket.get(moved.getTicket()) != null) {
      place(moved.getPosition());
    } else if (body instanceof TargetMoved moved && isChased(moved)) {
      place(moved.getPosition());
    } else if (body instanceof Ended ended) {
      end(ended);
    }
  }

  private void ask(int partition, Asked asked) {
    RouteRequest request = asked.getRequest();
    String agent = request.getAgent();
    if (!selection.has(agent, request.getMap())) {
      return;
    }
    agentByTicket.put(asked.getTicket(), agent);
    if (isEarly(partition, asked)) {
      early.add(new Early(partition, asked, time));
    } else {
      write(asked, 0);
    }
  }

  private boolean isEarly(int partition, Asked asked) {
    return asked.getRequest().getMinMapVersion() > versionByPartition[partition];
  }

  private void write(Asked asked, long minMapVersion) {
    RouteRequest request = asked.getRequest();
    String agent = request.getAgent();
    if (selection.agent() != null && request.getChase() != null) {
      targets.add(request.getChase());
    }
    if (request.getChase() != null) {
      placeOrForget(request.getChase(), asked.getTarget());
    }
    placeOrForget(agent, asked.getPosition());
    // Two trips of one millisecond may reach different planners in either order. The later stands.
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

  private void end(Ended ended) {
    String agent = agentByTicket.remove(ended.getTicket());
    early.removeIf(each -> each.asked().getTicket() == ended.getTicket());
    if (agent == null || !Objects.equals(tripByAgent.get(agent), ended.getTicket())) {
      return;
    }
    if (ended.getReason() == EndReason.CANCELLED) {
      out.accept(RouteRequest.newBuilder().setAgent(agent).setTime(time).setCancel(true).build());
    } else if (ended.getReason() == EndReason.GONE) {
      forget(agent);
    }
  }

  /** That an agent with no trip has gone shows only when a request comes with no position. */
  private void placeOrForget(String agent, @Nullable AgentPosition position) {
    AgentPosition known = positions.get(agent);
    if (position != null && position.getMap() != null) {
      place(position);
    } else if (known != null && !known.getGone()) {
      forget(agent);
    }
  }

  private void forget(String agent) {
    positions.remove(agent);
    out.accept(new AgentPosition(agent, null, null, time, true));
  }

  /** One position may reach several planners, and comes again with each request. */
  private void place(AgentPosition position) {
    AgentPosition known = positions.get(position.getAgent());
    if (known == null || (!known.equals(position) && timeOf(known) <= timeOf(position))) {
      positions.put(position.getAgent(), position);
      out.accept(
          new AgentPosition(
              position.getAgent(), position.getMap(), position.getAt(), time, position.getGone()));
    }
  }

  private static long timeOf(AgentPosition position) {
    return Objects.requireNonNullElse(position.getTime(), Long.MAX_VALUE);
  }
}
