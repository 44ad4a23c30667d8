package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.intake.Intake;
import dev.wayfield.engine.journal.JournalWriter;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.keeper.MapKeeper;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory follows what is alive now, however much has been asked for or has happened before. */
class BoundedMemoryTest {
  private static final int SIDE = 24;
  private static final int GOALS = 40;
  private static final int TABLES_THAT_FIT = 4;

  private final SeededRandom choices = new SeededRandom(1);
  private final RunChecker checker = new RunChecker();
  private LocalService service;
  private int requests;

  @ParameterizedTest(name = "trips: {0}")
  @ValueSource(booleans = {false, true})
  void tenTimesTheGoalsThatFitGetRightAnswersWithNoThrashing(boolean follow) {
    long budget = TABLES_THAT_FIT * bytesOfOneTable();
    service = new LocalService(EventBuilders.settings(budget, 10_000_000));
    send(network());
    int fromTables = 0;

    for (int round = 0; round < 25; round++) {
      for (int goal = 0; goal < GOALS; goal++) {
        RouteRequest.Builder request =
            EventBuilders.request(goal + "/" + round % 4, "m").setId("q" + requests++);
        request.setFrom(anywhere()).setTo(EventBuilders.at(goal % 20, goal % 23)).setFollow(follow);
        fromTables +=
            send(request.build()).stream().anyMatch(reply -> reply.get("source") == Source.TABLE)
                ? 1
                : 0;
        assertThat(service.run.planner().stats().tableBytes()).isLessThanOrEqualTo(budget);
      }
      if (round % 8 == 7) {
        send(
            EventBuilders.change(
                "m", EventBuilders.edit(Op.BLOCK, "spill", EventBuilders.places(anywhere()))));
      }
    }

    // A cache that always took in the latest goal would build hundreds of tables here.
    assertThat(service.run.planner().stats().tableBuilds()).isBetween(1L, 4L * TABLES_THAT_FIT);
    assertThat(fromTables).isGreaterThan(50);
  }

  @Test
  void aGoalThatBecomesPopularDisplacesThoseThatNoLongerAre() {
    service =
        new LocalService(EventBuilders.settings(TABLES_THAT_FIT * bytesOfOneTable(), 10_000_000));
    send(network());

    for (int goal = 0; goal < 3 * TABLES_THAT_FIT; goal++) {
      RouteRequest.Builder request =
          EventBuilders.request("a", "m").setTo(EventBuilders.at(goal, 0));
      ObservedAnswer last = null;
      for (int i = 0; i < 200; i++) {
        last = service.ask(request.setFrom(EventBuilders.at(choices.below(SIDE), SIDE - 1)));
      }

      assertThat(last.get("source")).as("goal %d", goal).isEqualTo(Source.TABLE);
    }
  }

  @Test
  void theStoresDoNotGrowWithPastEditsDeadTripsOrIdleAgents() {
    var service = new WeighedService();
    service.send(network());

    List<Long> weights = IntStream.range(0, 12).mapToObj(day -> liveOneDay(service, day)).toList();

    assertThat(service.planner.stats().trips()).isZero();
    assertThat(service.planner.stats().waitingRequests()).isZero();
    // Counters take a byte more now and then. Anything kept for each agent or edit would take 500.
    assertThat(weights.get(11))
        .as("bytes after each day: %s", weights)
        .isLessThan(weights.get(1) + 200);
  }

  /** New agents and overlays come, and end in every way there is. Gives the bytes then stored. */
  private long liveOneDay(WeighedService service, int day) {
    Place dock = EventBuilders.at(0, 0);
    for (int i = 0; i < 50; i++) {
      String name = day + "/" + i;
      Area spot = EventBuilders.places(EventBuilders.at(1 + i % 20, 1 + i % 7));
      Edit timed = EventBuilders.edit(Op.COST, "timed " + name, spot);
      timed.setTtlMs(5_000);
      service.send(
          EventBuilders.change(
              "m",
              timed,
              EventBuilders.edit(Op.BLOCK, name, spot),
              EventBuilders.edit(Op.BLOCK, null, spot)));
      service.send(EventBuilders.position(name, "m", anywhere()));
      service.send(EventBuilders.request(name, "m").setTo(dock).setFollow(true).build());
      service.send(EventBuilders.request("unseen " + name, "m").setTo(dock).build());
      service.send(
          EventBuilders.request("chaser " + name, "m")
              .setFrom(dock)
              .setChase(name)
              .setFollow(true)
              .build());
      service.send(
          EventBuilders.change(
              "m",
              EventBuilders.edit(Op.LIFT, name, null),
              EventBuilders.edit(Op.OPEN, null, spot)));
      service.send(
          switch (i % 4) {
            case 0 -> EventBuilders.position(name, "m", dock);
            case 1 -> EventBuilders.request(name, null).setCancel(true).build();
            case 2 -> EventBuilders.gone(name);
            default -> EventBuilders.position(name, "m", anywhere());
          });
    }
    service.pass(Duration.ofDays(1));
    return service.bytes();
  }

  private static long bytesOfOneTable() {
    var roomy = new LocalService();
    roomy.send(network());
    roomy.ask(
        EventBuilders.request("a", "m")
            .setFrom(EventBuilders.at(0, 0))
            .setTo(EventBuilders.at(5, 5))
            .setAlgorithm("table"));
    return roomy.run.planner().stats().tableBytes();
  }

  private static MapChange network() {
    return EventBuilders.define(
        "m", EventBuilders.grid(Moves.FOUR, Collections.nCopies(SIDE, "..2.".repeat(SIDE / 4))));
  }

  private Place anywhere() {
    return EventBuilders.at(choices.below(SIDE), choices.below(SIDE));
  }

  private List<ObservedAnswer> send(EventRecord event) {
    List<EventRecord> outputs = service.send(event);
    checker.check(event, outputs);
    return ObservedAnswer.among(outputs);
  }

  /** The three state machines, on stores that can be weighed. */
  private static final class WeighedService {
    private final List<Store> stores =
        List.of(new MemoryStore(), new MemoryStore(), new MemoryStore());
    final Planner planner = new Planner(stores.get(0));
    private final JournalWriter journal = (partition, entry) -> planner.apply(entry);
    private final MapKeeper keeper =
        new MapKeeper(
            stores.get(1),
            Partitioning.SINGLE,
            Limits.DEFAULTS,
            MapKeeper.WITHOUT_REGISTRY,
            journal,
            status -> {});
    private final Intake intake =
        new Intake(
            stores.get(2),
            Partitioning.SINGLE,
            0,
            Limits.DEFAULTS.getInt(Limit.AGENTS),
            journal,
            Intake.Peers.NONE);
    private long now = Duration.ofDays(10_000).toMillis();
    private long version;
    private long bytes;

    void send(EventRecord event) {
      if (event instanceof MapChange change) {
        keeper.onChange(change, ++version, now);
      } else if (event instanceof AgentPosition position) {
        position.setTime(now);
        intake.onPosition(position, now);
      } else {
        intake.onRequest((RouteRequest) event, now);
      }
    }

    void pass(Duration time) {
      now += time.toMillis();
      keeper.abandonUploads(now);
      while (keeper.nextDeadline() <= now) {
        keeper.onTime(now).ifPresent(this::send);
      }
      while (intake.forgetIdle(now) || planner.nextDeadline() <= now) {
        planner.apply(new JournalEntry(now, new Tick()));
      }
    }

    long bytes() {
      bytes = 0;
      stores.forEach(store -> store.forEach((key, value) -> bytes += key.length() + value.length));
      return bytes;
    }
  }
}
