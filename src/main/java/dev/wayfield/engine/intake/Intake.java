package dev.wayfield.engine.intake;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.journal.InternalFault;
import dev.wayfield.engine.journal.JournalWriter;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.ChaseTraffic;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Enlisted;
import dev.wayfield.events.internal.IntakeAgent;
import dev.wayfield.events.internal.IntakeChase;
import dev.wayfield.events.internal.IntakeLease;
import dev.wayfield.events.internal.IntakeTicket;
import dev.wayfield.events.internal.IntakeWait;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Store;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The state machine for one partition of the agents. Its inputs have passed {@link InputValidator},
 * and are for agents that it owns.
 *
 * <p>Every entry of a chase goes by way of the target's intake. That puts the chaser's request and
 * the target's positions in one order, so the planner misses none of the target's moves.
 */
public final class Intake {
  /** Longer than the hour after which a planner ends a trip with no positions. */
  static final long IDLE_MS = 2 * 3_600_000;

  /** Longer than the time after which a planner expires a waiting request. */
  static final long WAIT_MS = 2 * Limits.REQUEST_WAIT_MS;

  /** A record that only shows that an agent is alive is stored no more often than this. */
  static final long REFRESH_MS = 600_000;

  private static final int MAX_EXPIRED_AT_ONCE = 10_000;

  /**
   * The other intakes of a deployment.
   *
   * @param ownsAgent whether an agent belongs to one of them
   * @param relay passes traffic to the intake of its target
   */
  public record Peers(Predicate<String> ownsAgent, Consumer<ChaseTraffic> relay) {
    /** For the only intake. */
    public static final Peers NONE = new Peers(agent -> false, traffic -> {});
  }

  /**
   * An internal fault or a limit stopped an input, which changed nothing. The message is for its
   * dead letter.
   */
  public static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failed(String reason) {
      super(reason, null, false, false);
    }

    public String reason() {
      return String.valueOf(getMessage());
    }
  }

  private final BufferedStore store;
  private final Partitioning partitioning;
  private final int partition;
  private final int capacity;
  private final JournalWriter journal;
  private final Peers peers;

  /** Output is held back until the input has been handled in full. */
  private final Queue<Runnable> outbox = new ArrayDeque<>();

  private AgentStore agents;
  private WaitingRequests waiting;
  private TicketSequence tickets;
  private long inputTime;

  /**
   * Restores the intake of {@code partition} from its store.
   *
   * @param capacity the most agents to remember, and the most requests that wait for a position
   */
  public Intake(
      Store store,
      Partitioning partitioning,
      int partition,
      int capacity,
      JournalWriter journal,
      Peers peers) {
    this.store = new BufferedStore(store);
    this.partitioning = partitioning;
    this.partition = partition;
    this.capacity = capacity;
    this.journal = journal;
    this.peers = peers;
    restore();
  }

  private void restore() {
    outbox.clear();
    BufferedStore.Snapshot snapshot = store.load();
    partitioning.pin(store, snapshot);
    agents = new AgentStore(store, snapshot);
    waiting = new WaitingRequests(store, snapshot);
    tickets = new TicketSequence(store, snapshot, partition, partitioning.count());
  }

  /** Takes a position with its time filled in. Returns false if it was dropped as stale. */
  public boolean onPosition(AgentPosition position, long now) {
    IntakeAgent agent = agents.get(position.getAgent());
    checkRoomToJoin(agent, Memberships.after(agent, position));
    AgentPosition latest = agent.getPosition();
    PositionOrder order =
        latest == null
            ? PositionOrder.IN_ORDER
            : new PositionOrder(agent.getStaleCount(), agent.getStaleTime())
                .next(
                    requireNonNull(latest.getTime()),
                    requireNonNull(position.getTime()),
                    position.getGone());
    agent.setStaleCount(order.staleCount());
    agent.setStaleTime(order.staleTime());
    if (order.isInOrder()) {
      atomically(() -> handlePosition(position, now), now);
    } else {
      atomically(() -> agents.save(position.getAgent(), agent, now), now);
    }
    return order.isInOrder();
  }

  public void onRequest(RouteRequest request, long now) {
    IntakeAgent agent = agents.get(request.getAgent());
    checkRoomToJoin(agent, Memberships.after(agent, request));
    atomically(() -> handleRequest(request, now), now);
  }

  /** A query has no agent, so any intake may take it. */
  public void onQuery(Query query, long now) {
    atomically(() -> write(partitioning.of(query), new Queried(tickets.next(), query), now), now);
  }

  /** Other agents are forgotten to make room, but a member never is. */
  private void checkRoomToJoin(IntakeAgent agent, @Nullable String fleet) {
    if (fleet != null && agent.getFleet() == null && agents.memberCount() >= capacity) {
      throw new Failed(Limit.AGENTS.refusal("the fleets have too many members already", capacity));
    }
  }

  /** Takes what another intake relayed. */
  public void onChase(ChaseTraffic traffic, long now) {
    atomically(() -> routeChase(traffic, now), now);
  }

  /**
   * Handles an input atomically: on a fault, nothing is stored and nothing is sent.
   *
   * @throws Failed after a fault
   */
  private void atomically(Runnable input, long now) {
    try {
      input.run();
      evictOverCapacity(now);
    } catch (RuntimeException | VirtualMachineError | AssertionError fault) {
      String reason = InternalFault.report(Intake.class, fault);
      restore();
      throw new Failed(reason);
    }
    store.commit();
    while (!outbox.isEmpty()) {
      outbox.remove().run();
    }
  }

  private void handlePosition(AgentPosition position, long now) {
    String name = position.getAgent();
    IntakeAgent agent = agents.get(name);
    boolean reachedTrip = tellFleets(agent, position, now);
    agent.setPosition(position.getGone() ? null : position);
    if (position.getGone()) {
      endTrip(name, agent, EndReason.GONE, now);
    } else {
      IntakeTicket trip = agent.getTrip();
      if (trip != null && !reachedTrip) {
        send(trip, new Moved(trip.getNumber(), position), now);
      }
      for (IntakeTicket waiting : waiting.take(name)) {
        send(waiting, new Moved(waiting.getNumber(), position), now);
      }
    }
    notifyChasers(agent, position, now);
    agents.save(name, agent, now);
  }

  /** Tells the fleet that an agent leaves, and the one that it is in. True if that has its trip. */
  private boolean tellFleets(IntakeAgent agent, AgentPosition position, long now) {
    String before = agent.getFleet();
    String fleet = Memberships.after(agent, position);
    agent.setFleet(fleet);
    if (before != null && !before.equals(fleet)) {
      agent.setProfile(null);
      write(partitioning.ofFleet(before), new Reported(before, position, null, false, false), now);
    }
    if (fleet == null) {
      return false;
    }

    agent.setProfile(position.getProfile() == null ? agent.getProfile() : position.getProfile());
    int planner = partitioning.ofFleet(fleet);
    IntakeTicket trip = agent.getTrip();
    IntakeTicket plain = trip != null && trip.getFleet() == null ? trip : null;
    if (plain != null) {
      trip =
          new IntakeTicket(plain.getNumber(), planner, null, fleet, null, plain.getNamesProfile());
      agents.setTrip(agent, trip);
    }
    Long ticket = trip != null && fleet.equals(trip.getFleet()) ? trip.getNumber() : null;
    AgentPosition latest = agent.getPosition();
    boolean outOfOrder =
        latest != null && requireNonNull(position.getTime()) < requireNonNull(latest.getTime());
    boolean givesProfile =
        position.getProfile() != null && ticket != null && !requireNonNull(trip).getNamesProfile();
    write(planner, new Reported(fleet, position, ticket, outOfOrder, givesProfile), now);
    if (plain != null && plain.getChase() != null) {
      send(plain, new Ended(plain.getNumber(), EndReason.ENLISTED, null, null), now);
    } else if (plain != null) {
      write(plain.getPartition(), new Enlisted(plain.getNumber(), fleet, planner), now);
    }
    return ticket != null;
  }

  private void handleRequest(RouteRequest request, long now) {
    String name = request.getAgent();
    IntakeAgent agent = agents.get(name);
    boolean namesProfile = request.getProfile() != null;
    if (request.getCancel()) {
      endTrip(name, agent, EndReason.CANCELLED, now);
      agents.save(name, agent, now);
    } else if (Memberships.isCoordinated(agent, request)) {
      String map = requireNonNull(request.getMap());
      var ticket =
          new IntakeTicket(
              tickets.next(), partitioning.ofFleet(map), null, map, null, namesProfile);
      endTrip(name, agent, EndReason.REPLACED, now);
      agent.setFleet(Memberships.after(agent, request));
      agents.setTrip(agent, ticket);
      agents.save(name, agent, now);
      send(
          ticket,
          new Asked(
              ticket.getNumber(),
              Memberships.coordinated(agent, request),
              agent.getPosition(),
              null),
          now);
    } else {
      Integer goal = partitioning.movableGoal(request);
      int planner =
          goal == null ? partitioning.of(request) : plannerOfTrip(request, goal, agent.getTrip());
      var ticket =
          new IntakeTicket(tickets.next(), planner, chaseOf(request), null, goal, namesProfile);
      if (request.getFollow()) {
        endTrip(name, agent, EndReason.REPLACED, now);
        agents.setTrip(agent, ticket);
        agents.save(name, agent, now);
      } else {
        trackOneOff(request, agent, ticket, now);
      }
      send(ticket, new Asked(ticket.getNumber(), request, agent.getPosition(), null), now);
    }
  }

  /**
   * A hot goal's trips go to the planner with this intake's number, which spreads them as evenly as
   * the agents. A trip that is sent again stays where it is, so that its answers keep their order.
   */
  private int plannerOfTrip(RouteRequest request, int goal, @Nullable IntakeTicket replaced) {
    if (replaced != null && Objects.equals(replaced.getGoal(), goal)) {
      return replaced.getPartition();
    }
    return agents.goals().isHot(goal, partitioning.count()) ? partition : partitioning.of(request);
  }

  /**
   * Drops a batch of idle agents and expired requests. Returns true if there may be more.
   *
   * @param inputTime all input that was sent before this time has been taken. Going by the clock
   *     would forget agents whose positions are only waiting to be read.
   */
  public boolean forgetIdle(long inputTime) {
    this.inputTime = inputTime;
    int expired = 0;
    while (expired < MAX_EXPIRED_AT_ONCE
        && (waiting.dropOneExpired(inputTime) || dropOneIdleAgent())) {
      expired++;
    }
    if (expired > 0) {
      store.commit();
    }
    return expired == MAX_EXPIRED_AT_ONCE;
  }

  private boolean dropOneIdleAgent() {
    String name = agents.longestIdle();
    if (name == null || inputTime - agents.get(name).getSeenAt() < IDLE_MS) {
      return false;
    }
    agents.remove(name);
    return true;
  }

  private void trackOneOff(RouteRequest request, IntakeAgent agent, IntakeTicket ticket, long now) {
    if (agent.getPosition() != null) {
      if (now - agent.getSeenAt() >= REFRESH_MS) {
        agents.save(request.getAgent(), agent, now);
      }
    } else if (request.getFrom() == null && waiting.size() < capacity) {
      // If the queue has no room, the planner still answers the request with EXPIRED.
      waiting.add(new IntakeWait(request.getAgent(), ticket, now + WAIT_MS));
    }
  }

  /** Null if the request is no chase, or is one that the planner will refuse as invalid. */
  private static @Nullable IntakeChase chaseOf(RouteRequest request) {
    String map = request.getMap();
    String target = request.getChase();
    if (map == null || target == null || target.equals(request.getAgent())) {
      return null;
    }
    return Limits.isTooLong(map) || Limits.isTooLong(target) ? null : new IntakeChase(map, target);
  }

  private void endTrip(String name, IntakeAgent agent, EndReason reason, long now) {
    IntakeTicket trip = agent.getTrip();
    if (trip != null) {
      agents.setTrip(agent, null);
      send(
          trip,
          new Ended(
              trip.getNumber(), reason, trip.getFleet(), trip.getFleet() == null ? null : name),
          now);
    }
  }

  private void send(IntakeTicket ticket, Object body, long now) {
    IntakeChase chase = ticket.getChase();
    if (chase == null) {
      write(ticket.getPartition(), body, now);
      return;
    }
    var traffic = new ChaseTraffic(chase, ticket.getPartition(), body);
    if (peers.ownsAgent().test(chase.getTarget())) {
      outbox.add(() -> peers.relay().accept(traffic));
    } else {
      routeChase(traffic, now);
    }
  }

  private void routeChase(ChaseTraffic traffic, long now) {
    IntakeChase chase = traffic.getChase();
    IntakeAgent target = agents.get(chase.getTarget());
    if (traffic.getBody() instanceof Asked asked) {
      asked.setTarget(target.getPosition());
    }
    if (!(traffic.getBody() instanceof Ended)
        && ChaseLeases.renew(target, chase.getMap(), now, inputTime)) {
      agents.save(chase.getTarget(), target, now);
    }
    write(traffic.getPartition(), traffic.getBody(), now);
  }

  private void write(int planner, Object body, long now) {
    outbox.add(() -> journal.write(planner, new JournalEntry(now, body)));
  }

  private void notifyChasers(IntakeAgent target, AgentPosition position, long now) {
    for (IntakeLease lease : target.getLeases()) {
      if (!ChaseLeases.hasExpired(lease, inputTime)) {
        write(
            partitioning.ofChase(lease.getMap(), position.getAgent()),
            new TargetMoved(lease.getMap(), position),
            now);
      }
    }
  }

  private void evictOverCapacity(long now) {
    while (agents.size() > Math.max(capacity, agents.memberCount())) {
      String name = requireNonNull(agents.longestIdle());
      IntakeAgent agent = agents.get(name);
      endTrip(name, agent, EndReason.GONE, now);
      notifyChasers(agent, Positions.of(name, null, null, now, true), now);
      agents.remove(name);
    }
  }
}
