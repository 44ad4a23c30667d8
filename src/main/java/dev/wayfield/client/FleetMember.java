package dev.wayfield.client;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A robot in its map's fleet. It keeps the fleet's rules for a robot that enters only the places
 * that {@link #takeStep} gives it, in order, and calls {@link #reached} for each. Any thread may
 * call it, and no call waits for an answer.
 */
public final class FleetMember {
  private static final Logger LOG = LoggerFactory.getLogger(FleetMember.class);

  private final WayfieldClient client;
  private final String agent;
  private final String map;
  private final MemberProtocol protocol;
  private final MemberListener listener;

  FleetMember(WayfieldClient client, AgentPosition first, MemberListener listener) {
    this.client = client;
    this.listener = listener;
    agent = first.getAgent();
    map = requireNonNull(first.getMap());
    protocol =
        new MemberProtocol(
            agent, map, first.getProfile(), client::sendPosition, System::currentTimeMillis);
  }

  public String agent() {
    return agent;
  }

  /** Starts a trip to a place, instead of its earlier one. */
  public Trip goTo(Place goal) {
    return follow(
        RouteRequest.newBuilder()
            .setAgent(agent)
            .setTo(goal)
            .setAnswer(AnswerKind.NEXT_STEP)
            .build());
  }

  /**
   * Starts a trip, instead of its earlier one. The request's {@code agent}, {@code map}, {@code
   * from}, {@code follow} and {@code coordinated} are set here.
   */
  public Trip follow(RouteRequest request) {
    protocol.checkPresent();
    return client.follow(
        RouteRequest.newBuilder(request)
            .setAgent(agent)
            .setMap(map)
            .setFrom(null)
            .setCoordinated(true)
            .build(),
        step -> {});
  }

  /**
   * Gives the next place that the robot may enter, if there is one now. From then on the robot
   * counts as moving. With a {@code lookahead} it may take several steps before it reaches the
   * first.
   */
  public Optional<Place> takeStep() {
    return protocol.takeStep();
  }

  /**
   * The robot has finished the oldest step that it took.
   *
   * @param at that place, or what the robot measures there
   * @throws IllegalStateException if it has no step to finish
   */
  public void reached(Place at) {
    protocol.reached(at);
  }

  /** Says where the robot is at any other time: between two places, waiting, or halted. */
  public void report(Place at) {
    protocol.report(at);
  }

  /**
   * The robot stands here, and will not move until it resumes. It gives up its steps, and others go
   * round.
   */
  public void halt(Place at) {
    protocol.halt(at);
  }

  /**
   * The robot stands here, and is ready to move. It gives up the steps that it has not finished.
   */
  public void resume(Place at) {
    protocol.resume(at);
  }

  /**
   * Ends its trip and frees its place, so call it only once the robot is out of the others' way.
   */
  public void leave() {
    protocol.leave();
    client.forget(this);
  }

  void deliver(DeadLetter letter) {
    LOG.warn("A record of member {} became a dead letter: {}", agent, letter.getReason());
    try {
      listener.onDeadLetter(this, letter);
    } catch (RuntimeException e) {
      LOG.error("Member {} failed on a dead letter", agent, e);
    }
  }

  void deliver(NextStep step) {
    try {
      MemberProtocol.Outcome outcome = protocol.onAnswer(step);
      if (outcome == MemberProtocol.Outcome.CUT_UNDER_WAY) {
        listener.onCut(this);
      }
      if (outcome != MemberProtocol.Outcome.IGNORED) {
        listener.onGrant(this, step);
      }
    } catch (RuntimeException e) {
      LOG.error("Member {} failed on a grant", agent, e);
    }
  }
}
