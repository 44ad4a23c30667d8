package dev.wayfield.tools.web.fleet;

import static dev.wayfield.tools.web.fleet.StoredMemberSamples.held;
import static dev.wayfield.tools.web.fleet.StoredMemberSamples.moving;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.StoredMember;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FleetTrackerTest {
  private static final long START = 1_800_000_000_000L;
  private static final Place A = Places.at(0.0, 0.0);
  private static final Place B = Places.at(1.0, 0.0);

  private final FleetTracker tracker = new FleetTracker();
  private final Map<String, MemberMarker> markers = new HashMap<>();
  private long positionTime = START;

  @Test
  void aMemberStallsTenSecondsAfterItCanHaveHadItsGrant() {
    tracker.setKnownUntil(START + 14_000);
    tracker.onMember(moving("r", START, A, B), START);

    assertThat(activityAt(23_999)).isEqualTo(MemberActivity.MOVING);
    assertThat(activityAt(24_000)).isEqualTo(MemberActivity.STALLED);
  }

  @Test
  void aMemberWhosePositionWaitsForTheServiceHasNotStalled() {
    tracker.onMember(moving("r", START, A, B), START);
    positionTime = START + 200;
    assertThat(activityAt(60_000)).isEqualTo(MemberActivity.MOVING);

    tracker.onMember(moving("other", START + 64_000, B), START + 64_000);
    assertThat(activityAt(64_000)).as("it was passed over").isEqualTo(MemberActivity.STALLED);
  }

  @Test
  void aStalledMemberThatGoesOnReportingDoesNotFlicker() {
    StoredMember member = moving("r", START, A, B);
    tracker.onMember(member, START);
    for (long time = 10_000; time < 20_000; time += 1000) {
      assertThat(activityAt(time)).isEqualTo(MemberActivity.STALLED);
      positionTime = START + time;
      assertThat(activityAt(time + 100)).isEqualTo(MemberActivity.STALLED);
      member.setPositionTime(positionTime);
      tracker.onMember(member, positionTime);
    }
  }

  @Test
  void timeStandsStillWhileNothingCanBeRead() {
    tracker.onMember(moving("r", START, A, B), START);
    tracker.setKnownUntil(START + 1000);
    tracker.refresh(START + 60_000, name -> START, markers::put);

    assertThat(markers.get("r").activity()).isEqualTo(MemberActivity.MOVING);
    assertThat(tracker.snapshot("m", START + 60_000).current()).isFalse();
  }

  @Test
  void showsNoMemberUntilAllHaveBeenReadAndThenDropsThoseThatLeftMeanwhile() {
    tracker.onMember(moving("r", START, A), START);
    assertThat(tracker.snapshot("m", START).members()).isEmpty();
    activityAt(0);

    tracker.restart();
    tracker.onMember(moving("other", START, B), START);
    tracker.refresh(START, name -> START, markers::put);
    assertThat(markers).containsOnlyKeys("r");
    tracker.setKnownUntil(START);
    tracker.refresh(START, name -> START, markers::put);
    assertThat(markers).containsEntry("r", null).containsKey("other");
  }

  @Test
  void takesAHorizonFromTheEndOfTheGrantThatItKnows() {
    Place c = Places.at(2.0, 0.0);
    var step = new NextStep();
    step.setAgent("r");
    step.setMap("m");
    step.setGrant(true);
    step.setFrom(A);
    step.setAhead(List.of(B));
    step.setHorizon(List.of(c));
    tracker.onAnswer(step);

    assertThat(tracker.horizonOf(MemberState.of(moving("r", START, A)))).containsExactly(B, c);
    assertThat(tracker.horizonOf(MemberState.of(moving("r", START, A, B)))).containsExactly(c);
    assertThat(tracker.horizonOf(MemberState.of(moving("r", START, Places.at(9.0, 9.0)))))
        .isEmpty();
  }

  @Test
  void lostTimeIsWhatCountingEachSecondGives() {
    var random = new Random(1);
    Map<String, StoredMember> members = new HashMap<>();
    List<List<Place>> heldAtSecond = new ArrayList<>();
    for (int second = 0; second < 2000; second++) {
      long now = START + 1000L * second;
      if (second == 0 || random.nextInt(12) == 0) {
        String name = "r" + random.nextInt(5);
        Place at = Places.at((double) random.nextInt(4), 0.0);
        members.put(name, random.nextBoolean() ? held(name, now, at, "x") : moving(name, now, at));
        tracker.onMember(members.get(name), now);
      }
      if (second == 1200) {
        tracker.onGap("m", now);
      }
      tracker.setKnownUntil(now);
      LostTime.Reading reading = tracker.lostTime("m", now);

      long known = second < 1200 ? second : second - 1200;
      assertThat(now - reading.from())
          .isBetween(Math.min(1000 * known, 600_000), Math.min(1000 * known, 660_000));
      Map<Place, Long> counted = new HashMap<>();
      heldAtSecond
          .subList((int) (reading.from() - START) / 1000, second)
          .forEach(places -> places.forEach(place -> counted.merge(place, 1000L, Long::sum)));
      assertThat(reading.losses().stream().collect(toMap(LostTime.Loss::place, LostTime.Loss::ms)))
          .as("at second %d", second)
          .isEqualTo(counted);
      heldAtSecond.add(
          members.values().stream()
              .filter(member -> member.getNotice() != null)
              .map(member -> member.getPath().get(0))
              .toList());
    }
  }

  private MemberActivity activityAt(long sinceStart) {
    tracker.setKnownUntil(START + sinceStart);
    tracker.refresh(START + sinceStart, name -> positionTime, markers::put);
    return markers.get("r").activity();
  }
}
