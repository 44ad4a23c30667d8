package dev.wayfield.sim;

import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import dev.wayfield.map.Network;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Closes or slows a part of the map now and then, and says whom that reached. */
final class Closures {
  private static final long FIRST_MS = 3_000;
  private static final long EVERY_MS = 5_000;
  private static final long LASTS_MS = 8_000;
  private static final long COUNTED_FOR_MS = 1_500;
  private static final double JAM_FACTOR = 8;

  private record Laid(String id, String what, CompletableFuture<MapStatus> status) {}

  private final Agent.World world;
  private final Network network;
  private final Simulation.Settings settings;
  private final Random random;
  private final Consumer<String> news;
  private final Deque<Laid> untold = new ArrayDeque<>();
  private int count;

  Closures(
      Agent.World world,
      Network network,
      Simulation.Settings settings,
      long seed,
      Consumer<String> news) {
    this.world = world;
    this.network = network;
    this.settings = settings;
    this.random = new Random(seed);
    this.news = news;
  }

  void act(long elapsedMs) {
    if (settings.closures() && elapsedMs >= FIRST_MS + count * EVERY_MS) {
      lay();
    }
    if (!untold.isEmpty() && untold.element().status().isDone()) {
      tell(untold.remove());
    }
  }

  private void lay() {
    count++;
    boolean jam = settings.scenario() == Scenario.TRAFFIC && count % 2 == 0;
    String name = settings.namePrefix() + (jam ? "jam-" : "closure-") + count;
    Site site = Site.choose(network, world.places(), random);
    // The service lifts it, so a simulator that dies leaves nothing closed.
    var edit =
        new Edit(jam ? Op.COST : Op.BLOCK, site.area(), jam ? JAM_FACTOR : 1, name, LASTS_MS, 0L);
    world.tally().watch(name);
    var change = new MapChange(world.map(), name, null, null, List.of(edit), false, null);
    String what =
        (jam ? "Jammed " : "Closed ") + site.description() + " for " + LASTS_MS / 1000 + " s";
    // The planners push their answers a moment after the status.
    var afterPushes = CompletableFuture.delayedExecutor(COUNTED_FOR_MS, TimeUnit.MILLISECONDS);
    untold.add(
        new Laid(
            name,
            what,
            world.client().sendChange(change).thenApplyAsync(status -> status, afterPushes)));
  }

  private void tell(Laid laid) {
    MapStatus status = laid.status().join();
    int told = world.tally().agentsToldOf(laid.id());
    news.accept(
        status.getAccepted()
            ? laid.what() + ": " + told + " of " + settings.agents() + " agents were told."
            : "The service refused " + laid.id() + ": " + status.getMessage());
  }
}
