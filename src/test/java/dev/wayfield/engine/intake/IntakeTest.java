package dev.wayfield.engine.intake;

import static dev.wayfield.engine.JsonEvents.gone;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.ChaseTraffic;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Each step gets a newly restored intake, so all that is tested here survives a restart. */
class IntakeTest {
  private static final String TRIP = "'agent':'%s','map':'m','goal':'g','follow':true";
  private static final String ONE_OFF = "'agent':'a','map':'m','goal':'g'";
  private static final String CHASE = "'agent':'a','map':'m','chase':'prey','follow':true";

  private final Partitioning partitioning = new Partitioning(4, false);
  private final Store store = new MemoryStore();
  private final List<Object> written = new ArrayList<>();
  private final Set<Integer> partitionsWritten = new HashSet<>();
  private int capacity = 100;

  @Test
  void aTripGetsTheLatestPositionAndEachLaterOne() {
    intake().onPosition(at("a", 1), 1);
    intake().onRequest(request(TRIP, "a"), 2);
    Asked asked = onlyAsked();
    assertThat(asked.getPosition()).isEqualTo(at("a", 1));

    intake().onPosition(at("a", 3), 3);
    assertThat(taken()).containsExactly(new Moved(asked.getTicket(), at("a", 3)));
    assertThat(partitionsWritten).hasSize(1);
  }

  @Test
  void aHotGoalSpillsOverToThePlannerOfThisIntakeUntilItCools() {
    int home = partitioning.of(request(TRIP, "a"));
    assertThat(home).isNotZero();
    assertThat(plannersOfTrips(TRIP, 0, 16)).containsExactly(home);
    assertThat(plannersOfTrips(TRIP, 16, 30)).containsExactly(0);
    assertThat(plannersOfTrips(TRIP, 0, 16)).as("sent again").containsExactly(home);

    for (int agent = 0; agent < 20; agent++) {
      intake().onRequest(request("'agent':'%s','cancel':true", "a" + agent), 0);
    }
    assertThat(plannersOfTrips(TRIP, 40, 42)).containsExactly(home);
  }

  @Test
  void aGoalWithNoMoreThanItsShareOfTheTripsStaysWithOnePlanner() {
    for (int agent = 100; agent < 180; agent++) {
      plannersOfTrips(TRIP.replace("'g'", "'g" + agent + "'"), agent, agent + 1);
    }

    assertThat(plannersOfTrips(TRIP, 0, 20)).containsExactly(partitioning.of(request(TRIP, "a")));
  }

  private Set<Integer> plannersOfTrips(String trip, int firstAgent, int endAgent) {
    partitionsWritten.clear();
    for (int agent = firstAgent; agent < endAgent; agent++) {
      intake().onRequest(request(trip, "a" + agent), 0);
    }
    return partitionsWritten;
  }

  @Test
  void dropsOnlyOlderPositions() {
    assertThat(intake().onPosition(at("a", 5), 9)).isTrue();
    assertThat(intake().onPosition(at("a", 4), 9)).isFalse();
    assertThat(intake().onPosition(at("a", 5), 9)).isTrue();
    assertThat(intake().onPosition(gone("a", 4L), 9)).isTrue();
  }

  @Test
  void aClockThatWasSetBackCountsAgainByTheThirdPosition() {
    assertThat(counted(100, 1, 2, 3, 4, 2, 5)).containsExactly(100L, 3L, 4L, 5L);
  }

  @Test
  void latePositionsThatAreOutOfOrderOrApartAreNoNewClock() {
    assertThat(counted(100, 30, 20, 10, 101, 40, 41, 102, 42)).containsExactly(100L, 101L, 102L);
  }

  private List<Long> counted(long... times) {
    return LongStream.of(times)
        .filter(time -> intake().onPosition(at("a", time), 200))
        .boxed()
        .toList();
  }

  @Test
  void endsATripOnceWhenItIsReplacedCancelledOrItsAgentIsGone() {
    intake().onRequest(request(TRIP, "a"), 0);
    long first = onlyAsked().getTicket();
    intake().onRequest(request("'agent':'a','follow':true"), 0);
    assertThat(written.remove(0)).isEqualTo(new Ended(first, EndReason.REPLACED, null, null));
    long second = onlyAsked().getTicket();
    intake().onRequest(request("'agent':'a','cancel':true"), 0);
    intake().onRequest(request("'agent':'a','cancel':true"), 0);
    assertThat(taken()).containsExactly(new Ended(second, EndReason.CANCELLED, null, null));

    intake().onPosition(at("a", 1), 1);
    intake().onRequest(request(TRIP, "a"), 1);
    long third = onlyAsked().getTicket();
    intake().onPosition(gone("a", 2L), 2);
    assertThat(taken()).containsExactly(new Ended(third, EndReason.GONE, null, null));
    assertThat(storedKeys()).containsExactlyInAnyOrder("partitioning", "tickets");
  }

  @Test
  void oneOffRequestsWithNoStartGetTheFirstPositionAlone() {
    intake().onRequest(request(ONE_OFF), 0);
    long first = onlyAsked().getTicket();
    intake().onRequest(request(ONE_OFF + ",'from':{'x':0,'y':0}"), 0);
    taken();
    intake().onRequest(request(ONE_OFF), 0);
    long second = onlyAsked().getTicket();

    intake().onPosition(at("a", 1), 1);
    intake().onPosition(at("a", 2), 2);
    assertThat(taken())
        .containsExactly(new Moved(first, at("a", 1)), new Moved(second, at("a", 1)));
  }

  @Test
  void ticketsRiseAndDifferBetweenPartitions() {
    List<Long> tickets = new ArrayList<>();
    for (int partition = 0; partition < 4; partition++) {
      var own = new MemoryStore();
      for (int start = 0; start < 2; start++) {
        Intake intake = intake(own, partition, Intake.Peers.NONE);
        var request = request(ONE_OFF);
        for (int count = 0; count < 5000; count++) {
          intake.onRequest(request, 0);
        }
      }
      List<Long> ofPartition = taken().stream().map(body -> ((Asked) body).getTicket()).toList();
      assertThat(ofPartition).isSorted();
      tickets.addAll(ofPartition);
    }
    assertThat(new HashSet<>(tickets)).hasSize(40_000);
  }

  @Test
  void aChaseGoesByWayOfTheTargetsIntake() {
    List<ChaseTraffic> relayed = new ArrayList<>();
    var chasers = new MemoryStore();
    intake(chasers, 1, new Intake.Peers(target -> true, relayed::add)).onRequest(request(CHASE), 0);
    assertThat(written).isEmpty();

    // The target moves while the request is on its way.
    intake().onPosition(at("prey", 1), 1);
    intake().onChase(relayed.remove(0), 2);
    Asked asked = onlyAsked();
    assertThat(asked.getTarget()).isEqualTo(at("prey", 1));

    intake().onPosition(gone("prey", 3L), 3);
    intake().onPosition(at("prey", 4), 4);
    intake(chasers, 1, new Intake.Peers(target -> true, relayed::add)).onPosition(at("a", 5), 5);
    intake().onChase(relayed.remove(0), 5);
    assertThat(taken())
        .containsExactly(
            new TargetMoved("m", gone("prey", 3L)),
            new TargetMoved("m", at("prey", 4)),
            new Moved(asked.getTicket(), at("a", 5)));
    assertThat(partitionsWritten).containsExactly(partitioning.ofChase("m", "prey"));
  }

  @Test
  void aTargetIsWatchedForAsLongAsItsChaserMoves() {
    intake().onRequest(request(CHASE), 0);
    long now = 0;
    for (int hour = 0; hour < 5; hour++) {
      now += 3_599_000;
      intake().forgetIdle(now);
      intake().onPosition(at("a", now), now);
    }
    taken();
    intake().onPosition(at("prey", now), now);
    assertThat(taken()).containsExactly(new TargetMoved("m", at("prey", now)));

    now += Intake.IDLE_MS;
    Intake behind = intake();
    behind.onPosition(at("prey", now), now);
    assertThat(taken()).as("while the chaser's positions may be unread").hasSize(1);

    behind.forgetIdle(now);
    behind.onPosition(at("prey", now), now);
    assertThat(taken()).isEmpty();
  }

  @Test
  void forgetsIdleAgentsAndOldWaits() {
    intake().onRequest(request(ONE_OFF), 0);
    intake().onRequest(request(TRIP, "idle"), 0);
    intake().onPosition(at("busy", 0), 0);
    intake().onPosition(at("busy", 1), 1);
    intake().forgetIdle(Intake.IDLE_MS);
    assertThat(storedKeys()).containsExactlyInAnyOrder("partitioning", "tickets", "agent/busy");
  }

  @Test
  void whenFullTheLongestIdleAgentIsGoneAndItsTripIsTold() {
    capacity = 2;
    intake().onRequest(request(TRIP, "z"), 0);
    long ticket = onlyAsked().getTicket();
    intake().onPosition(at("b", 0), 0);
    intake().onPosition(at("a", 0), 0);
    assertThat(taken()).containsExactly(new Ended(ticket, EndReason.GONE, null, null));
    assertThat(storedKeys()).contains("agent/a", "agent/b").doesNotContain("agent/z");
  }

  private Intake intake() {
    return intake(store, 0, Intake.Peers.NONE);
  }

  private Intake intake(Store own, int partition, Intake.Peers peers) {
    return new Intake(
        own,
        partitioning,
        partition,
        capacity,
        (to, entry) -> {
          partitionsWritten.add(to);
          written.add(entry.getBody());
        },
        peers);
  }

  private static AgentPosition at(String agent, long time) {
    return position(agent, "m", (double) time, 0, time);
  }

  private List<Object> taken() {
    List<Object> bodies = List.copyOf(written);
    written.clear();
    return bodies;
  }

  private Asked onlyAsked() {
    assertThat(written).hasSize(1);
    return (Asked) taken().get(0);
  }

  private List<String> storedKeys() {
    List<String> keys = new ArrayList<>();
    store.forEach((key, value) -> keys.add(key));
    return keys;
  }
}
