package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/**
 * Runs the fault run's fleet with no Kafka, and plants faults between the topics and the
 * coordinator.
 */
class HoldCheckerTest {
  private static final int BEATS = 300;
  private static final int FAULTY_FROM = 50;
  private static final String VICTIM = "member-3";

  private final List<AgentPosition> positions = new ArrayList<>();
  private final List<List<NextStep>> entries = new ArrayList<>();
  private long now = 1_000_000;

  @Test
  void passesASoundRun() {
    run(event -> event);

    HoldChecker.Tally tally = HoldChecker.check(positions, entries);
    assertThat(tally.steps()).isGreaterThan(100);
    assertThat(tally.held()).isPositive();
    assertThat(tally.cuts()).isPositive();
  }

  @Test
  void catchesACoordinatorThatForgetsAMember() {
    run(
        event ->
            VICTIM.equals(agentOf(event)) ? Positions.of(VICTIM, null, null, now, true) : event);

    assertThatThrownBy(() -> HoldChecker.check(positions, entries))
        .hasMessageContainingAll(VICTIM, "both hold");
  }

  @Test
  void catchesACoordinatorThatTakesAGrantBack() {
    run(
        event ->
            event instanceof AgentPosition position
                ? AgentPosition.newBuilder(position).setHalted(true).build()
                : event);

    assertThatThrownBy(() -> HoldChecker.check(positions, entries))
        .hasMessageContaining("has lost places");
  }

  @Test
  void catchesAGrantThatIsSentAgain() {
    run(event -> event);
    entries.add(entries.size() / 2, entries.get(entries.size() / 2 - 1));

    assertThatThrownBy(() -> HoldChecker.check(positions, entries))
        .hasMessageContaining("the seq of");
  }

  @Test
  void letsAMemberFinishACutGrantThatRejoinsItsNewOne() {
    Place start = Places.at(0.0, 0.0);
    Place oldWay = Places.at(1.0, 0.0);
    Place newWay = Places.at(0.0, 1.0);
    Place end = Places.at(1.0, 1.0);
    for (Place at : List.of(start, oldWay, end)) {
      positions.add(Positions.of(VICTIM, FleetLoad.MAP, at, (long) positions.size(), false));
    }
    grant(0, Cause.REQUEST, start, oldWay, end);
    grant(0, Cause.MAP_CHANGE, start, newWay, end);
    grant(1, Cause.POSITION, oldWay);
    grant(2, Cause.POSITION, end);

    assertThat(HoldChecker.check(positions, entries).cuts()).isEqualTo(1);
  }

  private void grant(long positionTime, Cause cause, Place from, Place... ahead) {
    var grant = new NextStep();
    grant.setAgent(VICTIM);
    grant.setSeq(entries.size());
    grant.setPositionTime(positionTime);
    grant.setCause(cause);
    grant.setFrom(from);
    grant.setAhead(List.of(ahead));
    entries.add(List.of(grant));
  }

  /** The checker sees what was sent, and the coordinator what {@code fault} makes of it. */
  private void run(UnaryOperator<EventRecord> fault) {
    var load = new FleetLoad(new Random(1), () -> now);
    var run = new LocalRun(answer -> {});
    run.afterEachEntry(
        (entry, answers) -> {
          List<NextStep> grants =
              answers.stream().map(Answer::nextStep).filter(NextStep::getGrant).toList();
          if (!grants.isEmpty()) {
            entries.add(grants);
          }
        });
    run.accept(FleetLoad.definition());
    int heard = 0;
    for (int beat = 0; beat < BEATS; beat++) {
      now += LoadScript.BEAT_MS;
      run.sync(now);
      // The robots hear their answers a beat late, so they also act on grants that were cut.
      int known = entries.size();
      for (EventRecord event : load.beat()) {
        if (event instanceof AgentPosition position) {
          positions.add(position);
        }
        run.accept(beat < FAULTY_FROM ? event : fault.apply(event));
      }
      entries.subList(heard, known).forEach(grants -> grants.forEach(load::onStep));
      heard = known;
    }
  }

  private static Object agentOf(EventRecord event) {
    return event instanceof MapChange ? null : event.get("agent");
  }
}
