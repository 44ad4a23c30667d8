package dev.wayfield.engine.fleet;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.trips.TripHandler;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.StoredFleet;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.StoredWait;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.jam.JamResolver;
import dev.wayfield.routing.fleet.planner.FleetPlanner;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.search.algorithm.Searcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Coordinates the fleet of one map, until that is replaced. An entry first changes members and
 * their trips. Then {@link #finish} plans for those that it concerns, and tells them.
 */
final class Coordinator {
  final String name;
  final FleetMap map;
  final Fleet fleet;
  final Berths berths;

  private final StoredFleet state;
  private final PlannerContext context;
  private final TripHandler trips;
  private final FleetStore store;
  private final JamResolver planner;
  private final RoundSchedule schedule;
  private final SilenceTimer silence;
  private final Router router;
  private final Map<String, MemberRecord> byName = new HashMap<>();

  // These are empty between entries.
  private final SortedSet<MemberRecord> evaluated = new TreeSet<>(MemberRecord.BY_NUMBER);
  private final Set<Member> toAdvance = new LinkedHashSet<>();
  private boolean changed;
  private boolean cutByMap;

  private long arrivals;
  private long rounds;

  Coordinator(
      String name,
      StoredFleet state,
      List<StoredMember> members,
      PlannerContext context,
      TripHandler trips,
      Searcher searcher,
      Router router) {
    this.name = name;
    this.state = state;
    this.context = context;
    this.trips = trips;
    this.router = router;
    store = new FleetStore(context.store());
    map = new FleetMap(context.maps().views(name));
    fleet = new Fleet(map.layout());
    WorkMeter meter = context.budget().meter();
    planner = new JamResolver(fleet, new FleetPlanner(fleet, meter), meter);
    berths = new Berths(map, fleet, meter, searcher);
    schedule = new RoundSchedule(state);
    silence = new SilenceTimer(state, fleet);

    fleet.setNow(state.getNow());
    fleet.setZones(map.views().named().values());
    members.forEach(this::add);
    for (MemberRecord record : byName.values()) {
      StoredWait wait = record.stored.getWaiting();
      if (wait != null) {
        MemberRecord blocker = byName.get(wait.getBlocker());
        fleet.setWait(
            record.member,
            new Member.Wait(
                blocker == null ? null : blocker.member, wait.getSince(), wait.getReason()));
      }
    }
    fleet.takeTouched();
    byName.values().forEach(record -> record.told = grantOf(record));
  }

  private MemberRecord add(StoredMember stored) {
    var record = new MemberRecord(stored, map, new TripItinerary(map, stored, trips, router));
    byName.put(record.name(), record);
    fleet.add(record.member);
    berths.add(record);
    return record;
  }

  @Nullable MemberRecord member(String agent) {
    return byName.get(agent);
  }

  /** In the order in which they joined. */
  List<MemberRecord> members() {
    return fleet.members().stream().map(this::recordOf).toList();
  }

  StoredFleet state() {
    return state;
  }

  /** The input time from which it wants a tick. */
  long nextDeadline() {
    return Math.min(schedule.due(), silence.due());
  }

  void onTick(long inputTime, long lagMs) {
    changed |= silence.onTick(inputTime, lagMs);
  }

  MemberRecord join(String agent, Place at) {
    state.setLastNumber(state.getLastNumber() + 1);
    Spot spot = map.spotOf(at, null);
    MemberRecord record =
        add(
            MemberRecord.joining(
                name, agent, state.getLastNumber(), fleet.standingOn(spot).place(), spot.place()));
    fleet.makeRoomFor(record.member);
    onMoved(record);
    return record;
  }

  void leave(MemberRecord record) {
    toAdvance.addAll(fleet.waitingFor(record.member));
    toAdvance.remove(record.member);
    evaluated.remove(record);
    berths.setGoal(record, null);
    berths.reviewAll();
    fleet.remove(record.member);
    byName.remove(record.name());
    store.delete(record.stored);
    changed = true;
  }

  /** A member's holds have changed. Those that wait for it come first, so that none starves. */
  void onMoved(MemberRecord record) {
    toAdvance.addAll(fleet.waitingFor(record.member));
    toAdvance.add(record.member);
    fleet.touch(record.member);
    changed = true;
  }

  /** A member's trip has been evaluated, or has ended. */
  void onEvaluated(MemberRecord record) {
    record.itinerary.resetRoute();
    evaluated.add(record);
  }

  /** The map has changed, so members may have to stop short. */
  void onMapChanged() {
    fleet.setZones(map.views().named().values());
    for (MemberRecord record : members()) {
      Member member = record.member;
      record.itinerary.reset();
      fleet.setTraits(member, map.traitsOf(record.stored));
      int before = member.holds().reserved();
      if (before > 0) {
        fleet.cutAtClosure(member);
      }
      if (member.holds().reserved() < before) {
        cutByMap = true;
        fleet.waitFor(member, null, null);
      }
      planner.onMapChanged(member);
    }
    berths.reviewAll();
    changed = true;
  }

  /**
   * Ends an entry.
   *
   * @param plans false after a fault, when it must only tell what has changed
   * @param change the map change that the entry brought, if it is for this map
   */
  void finish(boolean plans, @Nullable MapChangeCause change) {
    followTrips();
    if (plans) {
      for (MemberRecord record : berths.assign()) {
        restate(record);
      }
      followTrips();
      plan();
    } else {
      schedule.onRound(fleet.now(), fleet.waiting().size());
    }
    tell(change, plans);

    toAdvance.clear();
    changed = false;
    cutByMap = false;
    state.setNow(fleet.now());
    if (byName.isEmpty()) {
      store.delete(name);
    } else {
      store.put(name, state);
    }
  }

  /** Takes the goals of the members whose trips were evaluated. */
  private void followTrips() {
    for (MemberRecord record : evaluated) {
      Member member = record.member;
      boolean queued = record.stored.getQueuedBehind() != null && record.itinerary.isOnLastLeg();
      int goal = queued ? Member.NO_GOAL : record.itinerary.goal();
      if (record.itinerary.trip() == null || record.itinerary.trip().route() == null) {
        record.itinerary.reset();
        berths.review(record);
      }
      if (goal != member.goal()) {
        fleet.setGoal(member, goal);
        toAdvance.addAll(fleet.waitingFor(member));
        changed = true;
      }
      // After a cut it is first told just that, and the next round finds it a new way.
      if (!cutByMap || member.waiting() == null) {
        toAdvance.add(member);
      }
      fleet.touch(member);
    }
    evaluated.clear();
  }

  private void plan() {
    if (isSuspended()) {
      state.setNextRound(RoundSchedule.NEVER);
      return;
    }
    for (Member member : toAdvance) {
      if (!cutByMap || member.waiting() == null) {
        planner.advance(member);
      }
    }
    if (changed || !toAdvance.isEmpty()) {
      schedule.onChange(fleet.waiting().size());
    }
    if (schedule.due() <= fleet.now() && !cutByMap) {
      planner.round(context.budget()::hasRoom);
      schedule.onRound(fleet.now(), fleet.waiting().size());
      rounds++;
    }
  }

  /** Sends each member that has changed its grant, and stores it. */
  private void tell(@Nullable MapChangeCause change, boolean mayEvaluate) {
    for (Set<Member> touched = fleet.takeTouched();
        !touched.isEmpty();
        touched = fleet.takeTouched()) {
      for (Member member : touched) {
        MemberRecord record = recordOf(member);
        if (!isSuspended()) {
          fleet.grant(member);
        }
        if (record.unsent.isEmpty() && !grantOf(record).equals(record.told)) {
          answerAnew(record, change, mayEvaluate);
          followTrips();
        }
        send(record);
        silence.watch(member);
        store.put(record.toStored());
        fleet.untouch(member);
      }
    }
  }

  private void answerAnew(
      MemberRecord record, @Nullable MapChangeCause change, boolean mayEvaluate) {
    Cause cause =
        change != null ? Cause.MAP_CHANGE : record.hasReported ? Cause.POSITION : Cause.TRAFFIC;
    if (mayEvaluate) {
      restate(record);
    }
    if (record.unsent.isEmpty()) {
      record.unsent.add(new Answer(record.name(), stepForNoRequest(record), null));
    }
    NextStep step = requireNonNull(record.unsent.get(record.unsent.size() - 1).nextStep());
    step.setCause(cause);
    step.setChange(change == null ? null : change.id());
  }

  private void restate(MemberRecord record) {
    if (record.itinerary.trip() != null) {
      trips.restate(requireNonNull(record.stored.getTicket()));
    }
  }

  private NextStep stepForNoRequest(MemberRecord record) {
    record.stored.setSeq(record.stored.getSeq() + 1);
    var step = new NextStep();
    step.setAgent(record.name());
    step.setSeq(record.stored.getSeq());
    step.setMap(name);
    step.setMapVersion(context.maps().version(name));
    Optional<Refusal> refusal =
        isSuspended()
            ? Optional.of(new Refusal(Status.INVALID, Grant.SUSPENDED))
            : map.refusalOf(record);
    step.setStatus(refusal.map(Refusal::status).orElse(Status.OK));
    step.setMessage(refusal.map(Refusal::message).orElse(null));
    step.setSource(Source.NONE);
    return step;
  }

  private void send(MemberRecord record) {
    Grant grant = grantOf(record);
    for (Answer answer : record.unsent) {
      NextStep step = requireNonNull(answer.nextStep());
      grant.writeTo(step, horizonOf(record.member));
      step.setPositionTime(record.stored.getPositionTime());
      StoredMembers.note(record.stored, step, record.member.isHalted(), fleet.now());
      arrivals += step.getStatus() == Status.ARRIVED ? 1 : 0;
      context.send(answer);
    }
    record.unsent.clear();
    record.hasReported = false;
    record.told = grant;
  }

  private List<Spot> horizonOf(Member member) {
    List<Spot> path = member.holds().path();
    List<Spot> horizon = new ArrayList<>(path.subList(member.holds().granted() + 1, path.size()));
    if (member.hasGoal() && horizon.size() < Grant.HORIZON_PLACES) {
      horizon.addAll(planner.forecast(member, Grant.HORIZON_PLACES - horizon.size()));
    }
    return horizon.subList(0, Math.min(horizon.size(), Grant.HORIZON_PLACES));
  }

  /** Each member's position, as if it reported from where it is taken to be. */
  Stream<AgentPosition> positions() {
    return members().stream()
        .map(
            record -> {
              Member member = record.member;
              AgentPosition position =
                  Positions.of(
                      record.name(),
                      name,
                      member.holds().from().place(),
                      record.stored.getPositionTime(),
                      false);
              position.setCoordinated(true);
              position.setHalted(member.isHalted());
              position.setProfile(record.stored.getProfile());
              return position;
            });
  }

  long rounds() {
    return rounds;
  }

  FleetStats counts() {
    return new FleetStats(0, 0, 0, 0, arrivals, rounds);
  }

  FleetStats stats(long now) {
    int held = 0;
    int jammed = 0;
    long longest = 0;
    for (Member member : fleet.waiting()) {
      Member.Wait wait = requireNonNull(member.waiting());
      if (member.hasGoal() && member.holds().granted() == 0) {
        held++;
        jammed += wait.reason() == null ? 0 : 1;
        longest = Math.max(longest, now - wait.since());
      }
    }
    return new FleetStats(byName.size(), held, jammed, longest, arrivals, rounds);
  }

  private Grant grantOf(MemberRecord record) {
    return Grant.of(record, isSuspended());
  }

  private boolean isSuspended() {
    return context.settings().getAtLeastOnce();
  }

  private MemberRecord recordOf(Member member) {
    return requireNonNull(byName.get(member.name()));
  }

  /** The map change that an entry brought. */
  record MapChangeCause(@Nullable String id) {}
}
