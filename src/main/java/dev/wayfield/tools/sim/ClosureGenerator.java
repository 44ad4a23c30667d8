package dev.wayfield.tools.sim;

import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.network.Network;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Periodically closes or slows a part of the map, and reports how many agents were notified. */
final class ClosureGenerator {
  private static final long FIRST_DELAY_MS = 3_000;
  private static final long INTERVAL_MS = 5_000;
  private static final long TTL_MS = 8_000;
  private static final long COUNT_WINDOW_MS = 1_500;
  private static final double JAM_FACTOR = 8;

  /** In a building, one closure in this many is of the elevator. */
  private static final int CLOSURES_PER_OUTAGE = 4;

  /** With a traffic feed, one change in this many is a closure. */
  private static final int UPDATES_PER_CLOSURE = 3;

  private record Closure(
      String id, String description, double secondsBefore, CompletableFuture<MapStatus> status) {}

  private final SimulatedAgent.World context;
  private final Network network;
  private final Simulation.Settings settings;
  private final @Nullable Building building;
  private final @Nullable TrafficFeed feed;
  private final Random random;
  private final Consumer<String> log;
  private final Deque<Closure> unreported = new ArrayDeque<>();
  private int count;
  private long reportAtMs;

  ClosureGenerator(
      SimulatedAgent.World context,
      Network network,
      Simulation.Settings settings,
      @Nullable Building building,
      @Nullable TrafficFeed feed,
      long seed,
      Consumer<String> log) {
    this.context = context;
    this.network = network;
    this.settings = settings;
    this.building = building;
    this.feed = feed;
    this.random = new Random(seed);
    this.log = log;
  }

  void tick(long elapsedMs) {
    if (settings.closures() && elapsedMs >= FIRST_DELAY_MS + count * INTERVAL_MS) {
      addClosure();
    }
    if (unreported.isEmpty() || !hasReachedTheFleet(unreported.element())) {
      reportAtMs = elapsedMs + COUNT_WINDOW_MS;
    } else if (elapsedMs >= reportAtMs) {
      report(unreported.remove());
      reportAtMs = elapsedMs + COUNT_WINDOW_MS;
    }
  }

  /** The planners push their answers after the status, and long after it if they are behind. */
  private boolean hasReachedTheFleet(Closure closure) {
    if (!closure.status().isDone()) {
      return false;
    }
    MapStatus status = closure.status().join();
    return !status.getAccepted() || context.stats().mapVersion() >= status.getVersion();
  }

  private void addClosure() {
    count++;
    boolean jam =
        settings.scenario() == SimulationScenario.TRAFFIC && feed == null && count % 2 == 0;
    if (feed != null && count % UPDATES_PER_CLOSURE != 0) {
      addSpeeds(feed.update(random));
      return;
    }
    ClosureSite outage =
        building != null && count % CLOSURES_PER_OUTAGE == 2 ? building.elevator() : null;
    String name =
        settings.namePrefix() + (jam ? "jam-" : outage != null ? "outage-" : "closure-") + count;
    ClosureSite site =
        outage != null ? outage : ClosureSite.choose(network, context.places(), random);
    // The service lifts it, so a simulator that dies leaves nothing closed.
    var edit =
        Edit.newBuilder()
            .setOp(jam ? Op.COST : Op.BLOCK)
            .setArea(site.area())
            .setFactor(jam ? JAM_FACTOR : 1)
            .setName(name)
            .setTtlMs(TTL_MS)
            .build();
    send(
        name,
        edit,
        (jam ? "Jammed " : "Closed ") + site.description() + " for " + TTL_MS / 1000 + " s");
  }

  /** Each update replaces the one before, so its timer runs out only when the feed stops. */
  private void addSpeeds(List<EdgeSpeed> speeds) {
    String name = settings.namePrefix() + "traffic";
    var edit =
        Edit.newBuilder()
            .setOp(Op.SPEED)
            .setName(name)
            .setSpeeds(speeds)
            .setTtlMs(UPDATES_PER_CLOSURE * INTERVAL_MS)
            .build();
    send(name + "-" + count, edit, "The traffic feed slowed " + Descriptions.site(edit));
  }

  private void send(String id, Edit edit, String description) {
    context.stats().watch(id);
    var change =
        MapChange.newBuilder().setMap(context.map()).setId(id).setEdits(List.of(edit)).build();
    unreported.add(
        new Closure(
            id,
            description,
            context.stats().meanSecondsLeft(),
            context.client().sendChange(change)));
  }

  private String arrivalTimes(double before) {
    double now = context.stats().meanSecondsLeft();
    return feed == null || Double.isNaN(before + now)
        ? ""
        : String.format(
            Locale.ROOT,
            " They arrive in %,.0f s on average, against %,.0f s before.",
            now,
            before);
  }

  private void report(Closure closure) {
    MapStatus status = closure.status().join();
    int notified = context.stats().stopWatching(closure.id());
    log.accept(
        status.getAccepted()
            ? closure.description()
                + ": "
                + notified
                + " of "
                + settings.agents()
                + " agents were told."
                + arrivalTimes(closure.secondsBefore())
            : "The service refused " + closure.id() + ": " + status.getMessage());
  }
}
