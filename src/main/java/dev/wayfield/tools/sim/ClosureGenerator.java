package dev.wayfield.tools.sim;

import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import dev.wayfield.map.network.Network;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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

  private record Closure(String id, String description, CompletableFuture<MapStatus> status) {}

  private final SimulatedAgent.World context;
  private final Network network;
  private final Simulation.Settings settings;
  private final @Nullable Building building;
  private final Random random;
  private final Consumer<String> log;
  private final Deque<Closure> unreported = new ArrayDeque<>();
  private int count;

  ClosureGenerator(
      SimulatedAgent.World context,
      Network network,
      Simulation.Settings settings,
      @Nullable Building building,
      long seed,
      Consumer<String> log) {
    this.context = context;
    this.network = network;
    this.settings = settings;
    this.building = building;
    this.random = new Random(seed);
    this.log = log;
  }

  void tick(long elapsedMs) {
    if (settings.closures() && elapsedMs >= FIRST_DELAY_MS + count * INTERVAL_MS) {
      addClosure();
    }
    if (!unreported.isEmpty() && unreported.element().status().isDone()) {
      report(unreported.remove());
    }
  }

  private void addClosure() {
    count++;
    boolean jam = settings.scenario() == SimulationScenario.TRAFFIC && count % 2 == 0;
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
    context.stats().watch(name);
    var change =
        MapChange.newBuilder().setMap(context.map()).setId(name).setEdits(List.of(edit)).build();
    String description =
        (jam ? "Jammed " : "Closed ") + site.description() + " for " + TTL_MS / 1000 + " s";
    // The planners push their answers a moment after the status.
    var afterPushes = CompletableFuture.delayedExecutor(COUNT_WINDOW_MS, TimeUnit.MILLISECONDS);
    unreported.add(
        new Closure(
            name,
            description,
            context.client().sendChange(change).thenApplyAsync(status -> status, afterPushes)));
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
            : "The service refused " + closure.id() + ": " + status.getMessage());
  }
}
