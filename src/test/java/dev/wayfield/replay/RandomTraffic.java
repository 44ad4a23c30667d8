package dev.wayfield.replay;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded stream of trips, chases, moves, walls and timed closures on a floor with pillars. */
public final class RandomTraffic {
  public static final String MAP = "floor";

  private static final int GOALS = 24;

  private final Random random;
  private final int side;
  private final int[][] agents;
  private final List<Place> goals;
  private long time;
  private int count;

  /** Each event comes 10 ms after the one before. */
  public RandomTraffic(long seed, int side, int agentCount, long startTime) {
    this.random = new Random(seed);
    this.side = side;
    this.time = startTime;
    agents = new int[agentCount][];
    goals = IntStream.range(0, GOALS).mapToObj(goal -> place(randomCell())).toList();
  }

  /** The first call opens with the map. */
  public List<EventRecord> next(int events) {
    List<EventRecord> made = new ArrayList<>();
    while (made.size() < events) {
      time += 10;
      made.add(count++ == 0 ? define() : event());
    }
    return made;
  }

  private EventRecord event() {
    int agent = random.nextInt(agents.length);
    int kind = random.nextInt(100);
    if (agents[agent] == null || kind < 70) {
      return move(agent);
    }
    if (kind < 73) {
      return edit();
    }
    if (kind == 73) {
      agents[agent] = null;
      return Positions.of("r" + agent, null, null, time, true);
    }
    var request = RouteRequest.newBuilder().setAgent("r" + agent).setTime(time);
    if (kind == 74) {
      return request.setCancel(true).build();
    }
    request.setMap(MAP).setId("q" + count).setFollow(kind < 90);
    return kind < 78
        ? request.setChase("r" + (agent + 1) % agents.length).build()
        : request.setTo(goals.get(random.nextInt(GOALS))).build();
  }

  private AgentPosition move(int agent) {
    int[] cell = agents[agent] == null ? randomCell() : agents[agent];
    int axis = random.nextInt(2);
    cell[axis] = Math.max(0, Math.min(side - 1, cell[axis] + random.nextInt(3) - 1));
    agents[agent] = cell;
    return Positions.of("r" + agent, MAP, place(cell), time, false);
  }

  private MapChange edit() {
    int[] corner = randomCell();
    var box =
        new Box(
            1.0 * corner[0], 1.0 * corner[1], corner[0] + 1.0 * random.nextInt(5), corner[1] + 1.0);
    var edit =
        Edit.newBuilder().setArea(new Area(List.of(), box, List.of(), List.of(), null, null));
    switch (random.nextInt(6)) {
      case 0 -> edit.setOp(Op.BLOCK);
      case 1 -> edit.setOp(Op.COST).setFactor(3).setName("slow");
      default ->
          edit.setOp(Op.BLOCK)
              .setName("spill" + random.nextInt(4))
              .setTtlMs(205 + 10L * random.nextInt(60));
    }
    return MapChange.newBuilder()
        .setMap(MAP)
        .setId("c" + count)
        .setTime(time)
        .setEdits(List.of(edit.build()))
        .build();
  }

  private MapChange define() {
    List<String> rows =
        IntStream.range(0, side)
            .mapToObj(row -> (row % 6 == 3 ? "..@@.." : "......").repeat(side).substring(0, side))
            .toList();
    var map = MapDefinition.newBuilder().setGrid(Grid.newBuilder().setRows(rows).build()).build();
    return MapChange.newBuilder().setMap(MAP).setId("c0").setTime(time).setDefine(map).build();
  }

  private int[] randomCell() {
    return new int[] {random.nextInt(side), random.nextInt(side)};
  }

  private static Place place(int[] cell) {
    return Places.at((double) cell[0], (double) cell[1]);
  }
}
