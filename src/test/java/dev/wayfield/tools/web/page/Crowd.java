package dev.wayfield.tools.web.page;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.tools.sim.MapGenerator;
import dev.wayfield.tools.web.fleet.StoredMemberSamples;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** 10,000 agents on a 1024×1024 map, each of which moves twice a second. */
final class Crowd implements AutoCloseable {
  static final int AGENTS = 10_000;

  private static final int SIDE = 1024;
  private static final int ACROSS = 100;
  private static final int LEG = 12;
  private static final int HORIZON = 32;

  final FixedFeed feed = new FixedFeed().define("m", MapGenerator.OPEN.generate(SIDE, SIDE, 1));

  private final boolean members;
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private int turn;

  /** As {@code members} they have bodies, grants and horizons, and a tenth of them are held. */
  Crowd(boolean members) {
    this.members = members;
    feed.change(
        "{'map':'m','edits':[{'op':'ZONE','name':'middle','capacity':99,'area':{'box':{'x0':480,'y0':480,'x1':540,'y1':540}}}]}");
    var unused = clock.scheduleAtFixedRate(this::move, 0, 500, TimeUnit.MILLISECONDS);
  }

  private void move() {
    var random = new Random(1);
    turn++;
    for (int agent = 0; agent < AGENTS; agent++) {
      int x = 10 * (agent % ACROSS) + random.nextInt(10);
      int y = 10 * (agent / ACROSS) + random.nextInt(10);
      int done = turn + random.nextInt(4 * LEG);
      long now = System.currentTimeMillis();
      feed.agents.apply(Positions.of("r" + agent, "m", onSquare(x, y, done), now, false), now);
      if (members) {
        var way = IntStream.range(done, done + 3 + HORIZON).mapToObj(step -> onSquare(x, y, step));
        grant(agent, way.toList(), now);
      }
    }
  }

  /** Where an agent is after so many steps round the square that has this corner. */
  private static Place onSquare(double x, double y, int steps) {
    int along = steps % LEG;
    return switch (steps / LEG % 4) {
      case 0 -> Places.at(x + along, y);
      case 1 -> Places.at(x + LEG, y + along);
      case 2 -> Places.at(x + LEG - along, y + LEG);
      default -> Places.at(x, y + LEG - along);
    };
  }

  private void grant(int agent, List<Place> way, long now) {
    String name = "r" + agent;
    StoredMember member =
        (agent + turn) % 10 == 0
            ? StoredMemberSamples.held(name, now, way.get(0), "r" + (agent ^ 1))
            : StoredMemberSamples.moving(name, now, way.get(0), way.get(1), way.get(2));
    member.setRadius(agent % 2 == 0 ? 1.2 : 2);
    feed.fleets.onMember(member, now);
    var step = new NextStep();
    step.setAgent(name);
    step.setMap("m");
    step.setGrant(true);
    step.setFrom(way.get(0));
    step.setAhead(way.subList(1, 3));
    step.setHorizon(way.subList(3, way.size()));
    feed.fleets.onAnswer(step);
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }
}
