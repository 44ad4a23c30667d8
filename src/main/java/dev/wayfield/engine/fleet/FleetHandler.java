package dev.wayfield.engine.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.handler.RequestHandler;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.trips.TripCoordinator;
import dev.wayfield.engine.trips.TripHandler;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.StoredFleet;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.state.BufferedStore;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The planner's handler of fleets. It keeps a {@link Coordinator} for each map that has members,
 * and stands between their trips and their agents.
 */
public final class FleetHandler implements RequestHandler, TripCoordinator {
  private final PlannerContext context;
  private final TripHandler trips;
  private final Searcher searcher = new Searcher();
  private final Router router;
  private final SortedMap<String, Coordinator> byMap = new TreeMap<>();

  /** The maps whose fleets want a tick, by when that is due. */
  private final NavigableSet<Due> deadlines =
      new TreeSet<>(Comparator.comparingLong(Due::time).thenComparing(Due::map));

  /** The fleets that the current entry concerns, each with the deadline that it had before. */
  private final SortedMap<String, Due> concerned = new TreeMap<>();

  private final Map<String, Coordinator.MapChangeCause> changes = new HashMap<>();
  private FleetStats ofFormerFleets = FleetStats.NONE;
  private long time;
  private long lagMs;
  private boolean plannedRound;

  private record Due(long time, String map) {}

  /** Restores the fleets, and the handler of trips that serves them, from the planner's store. */
  public FleetHandler(PlannerContext context, BufferedStore.Snapshot snapshot) {
    this.context = context;
    router = Router.withTables(context.tables(), context.hierarchies(), context.budget().meter());
    trips = new TripHandler(context, snapshot, this);
    Map<String, List<StoredMember>> members = FleetStore.members(snapshot);
    FleetStore.fleets(snapshot)
        .forEach((map, state) -> schedule(open(map, state, members.getOrDefault(map, List.of()))));
  }

  public TripHandler trips() {
    return trips;
  }

  /** Comes before all else that an entry brings. */
  public void begin(JournalEntry entry) {
    time = entry.getTime();
    lagMs = entry.getBody() instanceof Tick tick ? tick.getLagMs() : 0;
    plannedRound = false;
  }

  /** Whether the latest entry had a round planned. */
  public boolean plannedRound() {
    return plannedRound;
  }

  public List<AgentPosition> members() {
    return byMap.values().stream().flatMap(Coordinator::positions).toList();
  }

  /**
   * The counts of {@link #stats}. It is safe after a fault, which may have left the fleets half
   * changed.
   */
  public FleetStats counts() {
    return byMap.values().stream()
        .map(Coordinator::counts)
        .reduce(ofFormerFleets, FleetStats::plus);
  }

  public FleetStats stats(long now) {
    return byMap.values().stream()
        .map(coordinator -> coordinator.stats(now))
        .reduce(ofFormerFleets, FleetStats::plus);
  }

  @Override
  public void onEntry(JournalEntry entry) {
    Object body = entry.getBody();
    if (body instanceof Reported reported) {
      onReported(reported);
    } else if (body instanceof Asked asked && TripHandler.isCoordinated(asked)) {
      inputs(requireNonNull(asked.getRequest().getMap())).onAsked(asked, 0);
    } else if (body instanceof HandedOver handed) {
      onHandedOver(handed);
    } else if (body instanceof Ended ended) {
      onEnded(ended);
    }
    finish(true);
  }

  private void onReported(Reported reported) {
    AgentPosition position = reported.getPosition();
    if (!position.getGone() && reported.getMap().equals(position.getMap())) {
      inputs(reported.getMap()).onReported(reported);
      return;
    }
    MemberRecord record = member(reported.getMap(), position.getAgent());
    if (record != null) {
      concern(reported.getMap()).leave(record);
    }
  }

  /** The member may have had a later trip or a cancel while this one was on its way. */
  private void onHandedOver(HandedOver handed) {
    Asked asked = handed.getAsked();
    RouteRequest request =
        RouteRequest.newBuilder(asked.getRequest()).setCoordinated(true).setFrom(null).build();
    String map = requireNonNull(request.getMap());
    MemberRecord record = member(map, request.getAgent());
    var coordinated = new Asked(asked.getTicket(), request, null, null);
    if (record != null && Long.valueOf(asked.getTicket()).equals(record.stored.getTicket())) {
      request.setProfile(
          request.getProfile() == null ? record.stored.getProfile() : request.getProfile());
      inputs(map).onAsked(coordinated, handed.getAnswersSent());
    } else {
      trips.cancelHandedOver(coordinated, handed.getAnswersSent());
    }
  }

  /** Only a trip that is still on its way here can end with no answer that names its member. */
  private void onEnded(Ended ended) {
    MemberRecord record =
        ended.getAgent() == null
            ? null
            : member(requireNonNull(ended.getFleet()), ended.getAgent());
    if (record != null && Long.valueOf(ended.getTicket()).equals(record.stored.getTicket())) {
      record.stored.setTicket(null);
      concern(record.stored.getMap()).onEvaluated(record);
    }
  }

  @Override
  public void onTick(long inputTime) {
    tickDueFleets(inputTime);
    finish(true);
  }

  private void tickDueFleets(long inputTime) {
    time = Math.max(time, inputTime);
    for (Due due : deadlines.stream().takeWhile(each -> each.time <= time).toList()) {
      concern(due.map).onTick(inputTime, lagMs);
    }
  }

  @Override
  public long nextDeadline() {
    return deadlines.isEmpty() ? Long.MAX_VALUE : deadlines.first().time;
  }

  @Override
  public void onMapEdited(String map, MapUpdate update, @Nullable String changeId) {
    if (!byMap.containsKey(map)) {
      return;
    }
    changes.put(map, new Coordinator.MapChangeCause(changeId));
    concern(map).onMapChanged();
  }

  @Override
  public void onMapReplaced(String map, @Nullable MapViews old, @Nullable String changeId) {
    if (!byMap.containsKey(map)) {
      return;
    }
    Coordinator before = concern(map);
    List<MemberRecord> members = before.members();
    Layout replacement = new FleetMap(context.maps().views(map)).layout();
    retire(before);
    Coordinator after =
        open(
            map,
            before.state(),
            members.stream()
                .map(each -> each.toStoredFor(before.map.layout(), replacement))
                .toList());
    for (MemberRecord was : members) {
      MemberRecord record = requireNonNull(after.member(was.name()));
      record.unsent.addAll(was.unsent);
      record.told = was.told;
      after.fleet.settle(record.member);
      after.onEvaluated(record);
    }
    changes.put(map, new Coordinator.MapChangeCause(changeId));
    after.onMapChanged();
    after.fleet.members().forEach(after.fleet::makeRoomFor);
  }

  @Override
  public void onVersion(long version) {
    finish(true);
  }

  @Override
  public void onFailure(JournalEntry entry, @Nullable MapChange change, String message) {
    begin(entry);
    if (change != null) {
      onMapReplaced(change.getMap(), null, change.getId());
    }
    if (entry.getBody() instanceof Tick tick) {
      // A round that fails is put off, or the planner would ask for the same tick without end.
      tickDueFleets(requireNonNullElse(tick.getInputTime(), time));
    }
    finish(false);
  }

  @Override
  public void onEndOfInput() {}

  @Override
  public void onAnswer(String map, Answer answer) {
    MemberRecord record = member(map, answer.agent());
    if (record == null || answer.nextStep() == null) {
      context.send(answer);
    } else {
      record.unsent.add(answer);
      concern(map).onEvaluated(record);
    }
  }

  @Override
  public void onEvaluated(String map, String agent) {
    MemberRecord record = member(map, agent);
    if (record != null) {
      concern(map).onEvaluated(record);
    }
  }

  @Override
  public @Nullable Place berthOf(String map, String agent) {
    MemberRecord record = isCurrent(map) ? member(map, agent) : null;
    return record == null ? null : record.stored.getBerth();
  }

  @Override
  public Approach approachOf(String map, String agent) {
    MemberRecord record = member(map, agent);
    if (record == null) {
      return Approach.UNKNOWN;
    }
    Approach approach = record.member.approach();
    return isCurrent(map)
        ? approach
        : approach.transfer(
            requireNonNull(byMap.get(map)).map.layout(),
            new FleetMap(context.maps().views(map)).layout());
  }

  /** False while the trips have heard that a map is replaced, and its fleet has not. */
  private boolean isCurrent(String map) {
    Coordinator coordinator = byMap.get(map);
    return coordinator != null && coordinator.map.views().equals(context.maps().views(map));
  }

  private @Nullable MemberRecord member(String map, String agent) {
    Coordinator coordinator = byMap.get(map);
    return coordinator == null ? null : coordinator.member(agent);
  }

  private MemberInputs inputs(String map) {
    if (!byMap.containsKey(map)) {
      var state = new StoredFleet();
      state.setNow(time);
      state.setNextRound(RoundSchedule.NEVER);
      state.setSilentSince(Long.MIN_VALUE);
      state.setNextSilenceCheck(RoundSchedule.NEVER);
      open(map, state, List.of());
    }
    return new MemberInputs(concern(map), trips, time);
  }

  private Coordinator open(String map, StoredFleet state, List<StoredMember> members) {
    var coordinator = new Coordinator(map, state, members, context, trips, searcher, router);
    byMap.put(map, coordinator);
    return coordinator;
  }

  private Coordinator concern(String map) {
    Coordinator coordinator = requireNonNull(byMap.get(map));
    concerned.computeIfAbsent(map, unused -> new Due(coordinator.nextDeadline(), map));
    coordinator.fleet.setNow(time);
    return coordinator;
  }

  private void finish(boolean plans) {
    while (!concerned.isEmpty()) {
      String map = concerned.firstKey();
      Coordinator coordinator = requireNonNull(byMap.get(map));
      long roundsBefore = coordinator.rounds();
      coordinator.finish(plans, changes.remove(map));
      plannedRound |= coordinator.rounds() > roundsBefore;
      deadlines.remove(concerned.remove(map));
      if (coordinator.fleet.members().isEmpty()) {
        retire(coordinator);
      } else {
        schedule(coordinator);
      }
    }
  }

  private void schedule(Coordinator coordinator) {
    if (coordinator.nextDeadline() != RoundSchedule.NEVER) {
      deadlines.add(new Due(coordinator.nextDeadline(), coordinator.name));
    }
  }

  private void retire(Coordinator coordinator) {
    ofFormerFleets = ofFormerFleets.plus(coordinator.counts());
    byMap.remove(coordinator.name);
  }
}
