package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.tools.web.fleet.FleetTracker;
import dev.wayfield.tools.web.fleet.StoredMemberSamples;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where a member is drawn, when its positions and its coordinator are read in any order. */
class MemberPlacesTest {
  private static final long NOW = 1_800_000_000_000L;

  private final AgentTracker agents = new AgentTracker();
  private final FleetTracker fleets = new FleetTracker();

  @BeforeEach
  void join() {
    fleets.onMember(StoredMemberSamples.moving("r", NOW, Places.at(5.0, 0.0)), NOW);
    fleets.setKnownUntil(NOW);
    agents.followMembers(fleets, NOW);
  }

  @Test
  void anOldLeavingDoesNotTakeItOffTheMap() {
    agents.apply(Positions.of("r", null, null, NOW - 1000, true), NOW);

    assertThat(shownAt()).containsExactly(5.0);
  }

  @Test
  void aLeavingWhosePositionWasSkippedDoes() {
    fleets.onLeft("m", "r", NOW);
    agents.followMembers(fleets, NOW);

    assertThat(shownAt()).isEmpty();
  }

  @Test
  void itGoesOnMovingAfterItsClockIsSetBack() {
    for (int step = 1; step <= 3; step++) {
      agents.apply(
          Positions.of("r", "m", Places.at(5.0 + step, 0.0), NOW - 9000 + step, false), NOW);
    }

    assertThat(shownAt()).containsExactly(8.0);
  }

  @Test
  void itOutlastsAnAgentThatIsAsSilent() {
    agents.apply(Positions.of("other", "m", Places.at(1.0, 0.0), NOW, false), NOW);
    long later = NOW + Duration.ofDays(1).toMillis();
    agents.apply(Positions.of("new", "m", Places.at(2.0, 0.0), later, false), later);

    assertThat(shownAt()).containsExactlyInAnyOrder(5.0, 2.0);
  }

  private List<Double> shownAt() {
    return agents.since("", "m", NOW).rows().stream().map(AgentView.Row::x).toList();
  }
}
