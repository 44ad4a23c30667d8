package dev.wayfield.client;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.Statuses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A member's side of the fleet's rules, with no Kafka: which answers count, which steps they allow,
 * and when to hand a grant back. It sends under its lock, so that positions leave in the order of
 * their times.
 */
final class MemberProtocol {
  /** What an answer came to. */
  enum Outcome {
    IGNORED,
    ACCEPTED,
    /** It was accepted, and no longer has a step that the robot has taken. */
    CUT_UNDER_WAY
  }

  private enum State {
    ACTIVE,
    /** Its grant was cut. Its old places stay held until it halts, which it does once it stands. */
    STOPPING,
    HALTED,
    GONE
  }

  private final String agent;
  private final String map;
  private final @Nullable String profile;
  private final Consumer<AgentPosition> sender;
  private final LongSupplier clock;

  /** The granted places that the robot has not taken yet. */
  private final Deque<Place> untaken = new ArrayDeque<>();

  /** The latest grant, if it has had one since it last halted. */
  private @Nullable NextStep latest;

  private State state = State.ACTIVE;
  private @Nullable Place position;
  private int unfinishedSteps;
  private long positionTime;
  private long haltTime;

  MemberProtocol(
      String agent,
      String map,
      @Nullable String profile,
      Consumer<AgentPosition> sender,
      LongSupplier clock) {
    this.agent = agent;
    this.map = map;
    this.profile = profile;
    this.sender = sender;
    this.clock = clock;
  }

  synchronized Optional<Place> takeStep() {
    Optional<Place> step = Optional.ofNullable(state == State.ACTIVE ? untaken.poll() : null);
    unfinishedSteps += step.isPresent() ? 1 : 0;
    return step;
  }

  synchronized void reached(Place at) {
    checkPresent();
    if (unfinishedSteps == 0) {
      throw new IllegalStateException(
          agent + " has no step to finish; take one first, or call report or resume.");
    }
    unfinishedSteps--;
    if (state == State.STOPPING && unfinishedSteps == 0) {
      resume(at);
    } else {
      report(at);
    }
  }

  synchronized void report(Place at) {
    checkPresent();
    position = at;
    AgentPosition event = Positions.of(agent, map, at, nextTime(), false);
    event.setCoordinated(true);
    event.setProfile(profile);
    if (state == State.HALTED) {
      event.setHalted(true);
      haltTime = positionTime;
    }
    sender.accept(event);
  }

  synchronized void halt(Place at) {
    checkPresent();
    state = State.HALTED;
    dropGrant();
    report(at);
  }

  /**
   * It halts first, even when it has just started, since it may hold places from before a reboot.
   */
  synchronized void resume(Place at) {
    if (state != State.HALTED) {
      halt(at);
    }
    state = State.ACTIVE;
    report(at);
  }

  synchronized void leave() {
    if (state != State.GONE) {
      state = State.GONE;
      dropGrant();
      sender.accept(Positions.of(agent, null, null, nextTime(), true));
    }
  }

  synchronized void checkPresent() {
    if (state == State.GONE) {
      throw new IllegalStateException(agent + " has left its fleet; join again.");
    }
  }

  synchronized Outcome onAnswer(NextStep step) {
    Long answered = step.getPositionTime();
    if (!step.getGrant()
        || !map.equals(step.getMap())
        || answered == null
        || position == null
        || state == State.GONE) {
      return Outcome.IGNORED;
    }
    if (answered > positionTime) {
      // Its clock was set back over a reboot, so the service drops its positions as old ones.
      positionTime = answered;
      if (state == State.HALTED) {
        report(position);
      } else {
        handBack();
      }
      return Outcome.IGNORED;
    }
    if (state == State.HALTED || answered <= haltTime || isStale(step, answered)) {
      return Outcome.IGNORED;
    }
    NextStep before = latest;
    latest = step;
    return follow(before, step);
  }

  /** Answers to one position are told apart by their {@code seq}, which each trip counts anew. */
  private boolean isStale(NextStep step, long answered) {
    if (latest == null) {
      return false;
    }
    long known = requireNonNull(latest.getPositionTime());
    if (answered != known) {
      return answered < known;
    }
    boolean sameTrip =
        Objects.equals(step.getRequest(), latest.getRequest())
            && !Statuses.endsTrip(latest.getStatus(), /* isChase= */ false);
    // Trips need not have ids, and one with none cannot be told from having no trip.
    return step.equals(latest)
        || (sameTrip && step.getRequest() != null && step.getSeq() <= latest.getSeq());
  }

  /**
   * A grant begins with what is left of the one before, so only its end is new. That holds however
   * far the robot has come meanwhile. Any other grant is a cut, or follows a position outside the
   * grant.
   */
  private Outcome follow(@Nullable NextStep before, NextStep grant) {
    List<Place> promised =
        before == null ? List.of() : leftOf(before, requireNonNull(grant.getFrom()));
    List<Place> ahead = grant.getAhead();
    int kept = 0;
    while (promised != null
        && kept < Math.min(promised.size(), ahead.size())
        && isSame(promised.get(kept), ahead.get(kept))) {
      kept++;
    }
    int lost = promised == null ? Integer.MAX_VALUE : promised.size() - kept;
    boolean underWay = unfinishedSteps > 0 && lost > untaken.size();
    for (int i = 0; i < lost && !untaken.isEmpty(); i++) {
      untaken.removeLast();
    }
    untaken.addAll(ahead.subList(kept, ahead.size()));
    if (lost > 0) {
      handBack();
    }
    return underWay ? Outcome.CUT_UNDER_WAY : Outcome.ACCEPTED;
  }

  private void handBack() {
    state = State.STOPPING;
    if (unfinishedSteps == 0) {
      resume(requireNonNull(position));
    }
  }

  private void dropGrant() {
    untaken.clear();
    unfinishedSteps = 0;
    latest = null;
  }

  private long nextTime() {
    positionTime = Math.max(clock.getAsLong(), positionTime + 1);
    return positionTime;
  }

  /** The places of a grant that lie beyond one of them. Null if it does not have that place. */
  private static @Nullable List<Place> leftOf(NextStep grant, Place place) {
    List<Place> ahead = grant.getAhead();
    if (isSame(requireNonNull(grant.getFrom()), place)) {
      return ahead;
    }
    for (int i = 0; i < ahead.size(); i++) {
      if (isSame(ahead.get(i), place)) {
        return ahead.subList(i + 1, ahead.size());
      }
    }
    return null;
  }

  /** A link or a heading says how a place is reached, and not which it is. */
  private static boolean isSame(Place one, Place other) {
    return Objects.equals(one.getNode(), other.getNode())
        && Objects.equals(one.getX(), other.getX())
        && Objects.equals(one.getY(), other.getY())
        && Objects.equals(one.getFloor(), other.getFloor());
  }
}
