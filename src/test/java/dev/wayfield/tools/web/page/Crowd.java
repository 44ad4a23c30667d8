package dev.wayfield.tools.web.page;

import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** 10,000 agents on a 1024×1024 map, each of which moves twice a second. */
final class Crowd implements AutoCloseable {
  static final int AGENTS = 10_000;
  private static final int SIDE = 1024;

  final FixedFeed feed = new FixedFeed().define("big", MapGenerator.OPEN.generate(SIDE, SIDE, 1));
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private int turn;

  Crowd() {
    var unused = clock.scheduleWithFixedDelay(this::move, 0, 500, TimeUnit.MILLISECONDS);
  }

  private void move() {
    var homes = new Random(1);
    turn++;
    for (int agent = 0; agent < AGENTS; agent++) {
      double angle = agent + turn / 10.0;
      double x = 20 + homes.nextInt(SIDE - 40) + 19 * Math.cos(angle);
      double y = 20 + homes.nextInt(SIDE - 40) + 19 * Math.sin(angle);
      var position = Positions.of("r" + agent, "big", Places.at(x, y), null, false);
      feed.agents.apply(position, System.currentTimeMillis());
    }
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }
}
