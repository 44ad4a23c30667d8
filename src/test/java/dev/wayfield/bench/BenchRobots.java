package dev.wayfield.bench;

import dev.wayfield.client.TestMember;
import dev.wayfield.client.TestRobot;
import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.tools.sim.MapGenerator;
import dev.wayfield.tools.sim.OpenPlaces;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Robots in a warehouse that each want to step once a second, as members of a fleet or each alone.
 * The warehouse grows with them, so that they are always as crowded.
 */
final class BenchRobots {
  static final long STEP_MS = 1000;

  /** Racks take about half of these. */
  private static final int CELLS_PER_ROBOT = 32;

  private final String map;
  private final int count;
  private final boolean coordinated;
  private final MapDefinition definition;
  private final LongSupplier clock;
  private final Map<String, Driven> robots = new LinkedHashMap<>();
  private final Set<String> answered = new HashSet<>();
  private List<EventRecord> outbox = new ArrayList<>();

  /** What has happened since {@link #startCounting}. */
  long steps;

  long answers;
  long held;

  /** From a robot's position to the answer that lets it go on, when nobody is in its way. */
  final Histogram latencyMs = new Histogram(3);

  private static final class Driven {
    final TestRobot robot;
    long dueMs;

    Driven(TestRobot robot) {
      this.robot = robot;
    }
  }

  BenchRobots(String map, int count, boolean coordinated, LongSupplier clock) {
    this.map = map;
    this.count = count;
    this.coordinated = coordinated;
    this.clock = clock;
    int height = (int) Math.sqrt(count * CELLS_PER_ROBOT / 1.6);
    definition = MapGenerator.WAREHOUSE.generate(count * CELLS_PER_ROBOT / height, height, 1);
  }

  MapChange definition() {
    return MapChange.newBuilder().setMap(map).setDefine(definition).build();
  }

  /** Puts the robots on the map, each on a place of its own. */
  void place() {
    var random = new Random(1);
    var live = new LiveMap(Layouts.of(definition));
    var places = new OpenPlaces(live.network(), random);
    Supplier<Place> anywhere = () -> live.layout().place(places.anyNode(random));
    for (Place start : Stream.generate(anywhere).distinct().limit(count).toList()) {
      RouteRequest template =
          RouteRequest.newBuilder().setAgent(map + "-" + robots.size()).setMap(map).build();
      Consumer<EventRecord> out = event -> outbox.add(event);
      robots.put(
          template.getAgent(),
          new Driven(
              coordinated
                  ? new TestMember(template, start, anywhere, out, clock)
                  : new LoneRobot(template, start, anywhere, out, clock)));
    }
  }

  /**
   * Whether each member has had an answer since it was placed, or each robot since its first trip
   * began.
   */
  boolean areAnswered() {
    return answered.size() == count;
  }

  void startTrips() {
    answered.clear();
    robots.values().forEach(each -> each.robot.startTrip());
  }

  /** Spreads their steps evenly over the second. */
  void setOut() {
    long now = clock.getAsLong();
    int number = 0;
    for (Driven each : robots.values()) {
      each.dueMs = now + STEP_MS * number++ / count;
    }
  }

  /** A robot that may not step when it is due steps as soon as it may. */
  void tick() {
    long now = clock.getAsLong();
    for (Driven each : robots.values()) {
      if (each.dueMs <= now && each.robot.step()) {
        steps++;
        each.dueMs = now + STEP_MS;
      }
    }
  }

  void onAnswer(NextStep answer) {
    Driven driven = robots.get(answer.getAgent());
    if (driven == null) {
      return;
    }
    driven.robot.onAnswer(answer);
    answered.add(answer.getAgent());
    answers++;

    held += answer.getStatus() == Status.HELD ? 1 : 0;
    if (answer.getCause() == Cause.POSITION && answer.getNext() != null) {
      latencyMs.recordValue(Math.max(0, clock.getAsLong() - answer.getPositionTime()));
    }
  }

  void startCounting() {
    steps = answers = held = 0;
    latencyMs.reset();
  }

  void leave() {
    robots.values().forEach(each -> each.robot.leave());
  }

  /** Passes on what they have to send. */
  void send(Consumer<EventRecord> out) {
    List<EventRecord> events = outbox;
    outbox = new ArrayList<>();
    events.forEach(out);
  }
}
