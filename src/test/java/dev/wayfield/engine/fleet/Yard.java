package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Moves;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.TestMaps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Robots that take one granted step a tick, and stall at random. Each event goes to two services,
 * of which one is restored from its stores all the time, and both must answer alike.
 */
final class Yard {
  /** One robot, and what it has been told. */
  static final class Robot {
    final String name;
    final double radius;
    final List<Place> trail = new ArrayList<>();
    final List<NextStep> answers = new ArrayList<>();
    Place at;
    int arrivals;
    int standstills;
    boolean isFrozen;
    private boolean isUnderWay;
    private boolean isHalted;
    private List<Place> ahead = new ArrayList<>();

    Robot(String name, Place at, double radius) {
      this.name = name;
      this.at = at;
      this.radius = radius;
    }

    NextStep told() {
      return answers.get(answers.size() - 1);
    }

    boolean isUnderWay() {
      return isUnderWay;
    }
  }

  private final Map<String, Robot> robots = new LinkedHashMap<>();
  private final List<EventRecord> heard = new ArrayList<>();
  private final List<EventRecord> heardFromRestored = new ArrayList<>();
  private final LocalRun service = new LocalRun(heard::add);
  private final LocalRun restored = new LocalRun(heardFromRestored::add);
  private final Random random;
  private long now = 1000;
  private long tickMs = 1000;
  private double lookahead;
  private double noise;
  private double stalls = 0.2;
  private int restoreEvery = 1;
  private int events;

  Yard(MapChange map, long seed) {
    random = new Random(seed);
    send(map);
  }

  static Yard drawn(Moves moves, String... rows) {
    return of(TestMaps.grid(moves, List.of(rows)));
  }

  static Yard of(MapDefinition map) {
    return new Yard(MapChange.newBuilder().setMap("m").setDefine(map).build(), 1);
  }

  Yard lookahead(double distance) {
    lookahead = distance;
    return this;
  }

  /** For discs on a fine grid: quick ticks, no stalls, and each coordinate this far off at most. */
  Yard noisy(double amount) {
    noise = amount;
    tickMs = 100;
    stalls = 0;
    return this;
  }

  /** Restores after every so many events, or with 0 runs no second service. */
  Yard restoreEvery(int count) {
    restoreEvery = count;
    return this;
  }

  Collection<Robot> robots() {
    return robots.values();
  }

  FleetStats stats() {
    return service.planner().fleetStats(now);
  }

  Robot add(String name, int x, int y) {
    return add(name, JsonEvents.at(x, y), 0);
  }

  /** It joins halted, and says how large it is by a trip to where it stands. */
  Robot add(String name, Place at, double radius) {
    var robot = new Robot(name, at, radius);
    robots.put(name, robot);
    halt(robot, true);
    go(robot, robot.at);
    halt(robot, false);
    robot.arrivals = 0;
    return robot;
  }

  void go(Robot robot, int x, int y) {
    go(robot, JsonEvents.at(x, y));
  }

  void go(Robot robot, Place to) {
    robot.isUnderWay = true;
    send(
        RouteRequest.newBuilder()
            .setAgent(robot.name)
            .setMap("m")
            .setId("t" + events)
            .setFollow(true)
            .setAnswer(AnswerKind.NEXT_STEP)
            .setTo(to)
            .setRadius(robot.radius)
            .setTolerance(1.5 * noise)
            .setLookahead(lookahead)
            .build());
  }

  void halt(Robot robot, boolean halted) {
    robot.isHalted = halted;
    report(robot);
  }

  /** It reports another place, and does not halt. */
  void carry(Robot robot, double x, double y) {
    robot.at = JsonEvents.at(x, y);
    report(robot);
  }

  void remove(Robot robot) {
    robots.remove(robot.name);
    send(JsonEvents.gone(robot.name, now));
  }

  /** Edits in JSON, with single quotes. */
  void edit(String edits) {
    send(JsonEvents.change("'map':'m','edits':[" + edits + "]"));
  }

  /** Runs until all have arrived, and fails if that takes more than so many ticks. */
  int finish(int ticks) {
    int taken = run(ticks, () -> robots.values().stream().noneMatch(Robot::isUnderWay));
    assertThat(robots.values().stream().filter(Robot::isUnderWay).map(Robot::told))
        .as("under way after %d ticks", ticks)
        .isEmpty();
    return taken;
  }

  /**
   * Sends each robot from one random place to the next, and gives the ticks of the longest errand.
   */
  int errands(List<Place> places, int ticks) {
    Map<Robot, Integer> began = new HashMap<>();
    int longest = 0;
    for (int tick = 0; tick < ticks; tick++) {
      for (Robot robot : robots.values()) {
        if (!robot.isUnderWay) {
          go(robot, places.get(random.nextInt(places.size())));
          began.put(robot, tick);
        }
        longest = Math.max(longest, tick - began.get(robot));
      }
      run(1);
    }
    return longest;
  }

  void run(int ticks) {
    run(ticks, () -> false);
  }

  int run(int ticks, BooleanSupplier isOver) {
    int tick = 0;
    for (; tick < ticks && !isOver.getAsBoolean(); tick++) {
      now += tickMs;
      serve(run -> run.sync(now));
      robots.values().forEach(this::drive);
    }
    return tick;
  }

  private void drive(Robot robot) {
    if (robot.isFrozen || robot.isHalted || random.nextDouble() < stalls) {
      return;
    }
    if (robot.ahead.isEmpty()) {
      robot.standstills += robot.isUnderWay ? 1 : 0;
      if (noise > 0) {
        report(robot);
      }
      return;
    }
    robot.at = robot.ahead.remove(0);
    robot.trail.add(robot.at);
    for (Robot other : robots.values()) {
      if (!other.equals(robot)) {
        assertThat(Site.distance(robot.at, other.at))
            .isGreaterThan(Math.max(0, robot.radius + other.radius - 1e-6));
      }
    }
    report(robot);
  }

  private void report(Robot robot) {
    Place at = Place.newBuilder(robot.at).setLink(null).build();
    if (noise > 0) {
      at.setX(at.getX() + noise * (2 * random.nextDouble() - 1));
      at.setY(at.getY() + noise * (2 * random.nextDouble() - 1));
    }
    send(
        AgentPosition.newBuilder()
            .setAgent(robot.name)
            .setMap("m")
            .setAt(at)
            .setTime(now)
            .setCoordinated(true)
            .setHalted(robot.isHalted)
            .build());
  }

  private void send(EventRecord event) {
    serve(run -> run.accept(event));
  }

  private void serve(Consumer<LocalRun> input) {
    events++;
    input.accept(service);
    if (restoreEvery > 0 && events > 1) {
      input.accept(restored);
      for (int i = 0; i < Math.min(heard.size(), heardFromRestored.size()); i++) {
        assertThat(heardFromRestored.get(i)).as("after a restore").isEqualTo(heard.get(i));
      }
      assertThat(heardFromRestored).as("after a restore").hasSameSizeAs(heard);
      if (events % restoreEvery == 0) {
        restored.restart();
      }
    } else if (events == 1) {
      input.accept(restored);
    }
    heard.forEach(this::hear);
    heard.clear();
    heardFromRestored.clear();
  }

  private void hear(EventRecord output) {
    if (output instanceof MapStatus status) {
      assertThat(status.getAccepted()).as("%s", status).isTrue();
      return;
    }
    var step = (NextStep) output;
    assertThat(step.getStatus()).as("%s", step).isNotIn(Status.FAILED, Status.INVALID);
    Robot robot = robots.get(step.getAgent());
    if (robot == null) {
      return;
    }
    robot.answers.add(step);
    if (step.getStatus() == Status.ARRIVED) {
      robot.arrivals++;
      robot.isUnderWay = false;
    }
    // Noise can make the coordinator take it to be further on than it is.
    List<Place> stretch = Body.stretchOf(step);
    int there = Body.indexOf(robot.ahead, step.getFrom());
    int here = Body.indexOf(stretch, robot.at);
    if (robot.isHalted) {
      robot.ahead = new ArrayList<>();
      robot.at = step.getFrom();
    } else if (here >= 0 && (there < 0 || here < 4)) {
      robot.ahead = new ArrayList<>(stretch.subList(here + 1, stretch.size()));
    } else {
      robot.ahead = new ArrayList<>(robot.ahead.subList(0, Math.max(0, there)));
      robot.ahead.addAll(stretch);
    }
  }
}
