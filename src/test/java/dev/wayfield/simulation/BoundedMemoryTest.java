package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.wayfield.planner.Planner;
import dev.wayfield.planner.intake.Intake;
import dev.wayfield.planner.journal.JournalWriter;
import dev.wayfield.planner.journal.Limit;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.journal.Partitioning;
import dev.wayfield.planner.keeper.MapKeeper;
import dev.wayfield.planner.store.MemoryStore;
import dev.wayfield.planner.store.Store;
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

  private final Dice choices = new Dice(1);
  private final Judge checker = new Judge();
  private Rig service;
  private int requests;

  @ParameterizedTest(name = "trips: {0}")
  @ValueSource(booleans = {false, true})
  void tenTimesTheGoalsThatFitGetRightAnswersWithNoThrashing(boolean follow) {
    long budget = TABLES_THAT_FIT * bytesOfOneTable();
    service = new Rig(Events.settings(budget, 10_000_000));
    send(network());
    int fromTables = 0;

    for (int round = 0; round < 25; round++) {
      for (int goal = 0; goal < GOALS; goal++) {
        RouteRequest.Builder request =
            Events.request(goal + "/" + round % 4, "m").setId("q" + requests++);
        request.setFrom(anywhere()).setTo(Events.at(goal % 20, goal % 23)).setFollow(follow);
        fromTables +=
            send(request.build()).stream().anyMatch(reply -> reply.get("source") == Source.TABLE)
                ? 1
                : 0;
        assertThat(service.run.planner().stats().tableBytes()).isLessThanOrEqualTo(budget);
      }
      if (round % 8 == 7) {
        send(Events.change("m", Events.edit(Op.BLOCK, "spill", Events.places(anywhere()))));
      }
    }

    // A cache that always took in the latest goal would build hundreds of tables here.
    assertThat(service.run.planner().stats().tableBuilds()).isBetween(1L, 4L * TABLES_THAT_FIT);
    assertThat(fromTables).isGreaterThan(50);
  }

  @Test
  void aGoalThatBecomesPopularDisplacesThoseThatNoLongerAre() {
    service = new Rig(Events.settings(TABLES_THAT_FIT * bytesOfOneTable(), 10_000_000));
    send(network());

    for (int goal = 0; goal < 3 * TABLES_THAT_FIT; goal++) {
      RouteRequest.Builder request = Events.request("a", "m").setTo(Events.at(goal, 0));
      Reply last = null;
      for (int i = 0; i < 200; i++) {
        last = service.ask(request.setFrom(Events.at(choices.below(SIDE), SIDE - 1)));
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
    Place dock = Events.at(0, 0);
    for (int i = 0; i < 50; i++) {
      String name = day + "/" + i;
      Area spot = Events.places(Events.at(1 + i % 20, 1 + i % 7));
      Edit timed = Events.edit(Op.COST, "timed " + name, spot);
      timed.setTtlMs(5_000);
      service.send(
          Events.change(
              "m", timed, Events.edit(Op.BLOCK, name, spot), Events.edit(Op.BLOCK, null, spot)));
      service.send(Events.position(name, "m", anywhere()));
      service.send(Events.request(name, "m").setTo(dock).setFollow(true).build());
      service.send(Events.request("unseen " + name, "m").setTo(dock).build());
      service.send(
          Events.request("chaser " + name, "m")
              .setFrom(dock)
              .setChase(name)
              .setFollow(true)
              .build());
      service.send(
          Events.change("m", Events.edit(Op.LIFT, name, null), Events.edit(Op.OPEN, null, spot)));
      service.send(
          switch (i % 4) {
            case 0 -> Events.position(name, "m", dock);
            case 1 -> Events.request(name, null).setCancel(true).build();
            case 2 -> Events.gone(name);
            default -> Events.position(name, "m", anywhere());
          });
    }
    service.pass(Duration.ofDays(1));
    return service.bytes();
  }

  private static long bytesOfOneTable() {
    var roomy = new Rig();
    roomy.send(network());
    roomy.ask(
        Events.request("a", "m")
            .setFrom(Events.at(0, 0))
            .setTo(Events.at(5, 5))
            .setAlgorithm("table"));
    return roomy.run.planner().stats().tableBytes();
  }

  private static MapChange network() {
    return Events.define(
        "m", Events.grid(Moves.FOUR, Collections.nCopies(SIDE, "..2.".repeat(SIDE / 4))));
  }

  private Place anywhere() {
    return Events.at(choices.below(SIDE), choices.below(SIDE));
  }

  private List<Reply> send(EventRecord event) {
    List<EventRecord> outputs = service.send(event);
    checker.check(event, outputs);
    return Reply.among(outputs);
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
