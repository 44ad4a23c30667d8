package dev.wayfield.faults;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.TestMember;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * A crowded fleet on a map of its own. Its robots stall, reboot and change their goals, and cells
 * close on their grants.
 */
final class FleetLoad {
  static final String MAP = "depot";

  private static final List<String> ROWS =
      List.of(".........", ".@@@.@@@.", ".........", ".........", ".@@@.@@@.", ".........");
  private static final int ROBOTS = 8;
  private static final int BEATS_PER_CLOSURE = 10;

  private final Random random;
  private final LongSupplier clock;
  private final List<Place> cells = new ArrayList<>();
  private final Map<String, TestMember> robots = new LinkedHashMap<>();
  private final Set<String> joined = new HashSet<>();

  /** A member also sends when it hears a cut, but the load must be silent between its beats. */
  private final List<EventRecord> outbox = new ArrayList<>();

  private boolean underWay;
  private long beats;
  private long lastGrantedTime;

  FleetLoad(Random random, LongSupplier clock) {
    this.random = random;
    this.clock = clock;
    for (int y = 0; y < ROWS.size(); y++) {
      for (int x = 0; x < ROWS.get(y).length(); x++) {
        if (ROWS.get(y).charAt(x) == '.') {
          cells.add(Places.at((double) x, (double) y));
        }
      }
    }
    Collections.shuffle(cells, random);
  }

  static MapChange definition() {
    return change(
        "'map':'%s','define':{'grid':{'moves':'FOUR','rows':['%s']}}",
        MAP, String.join("','", ROWS));
  }

  /** What it sends in one beat of the load. */
  List<EventRecord> beat() {
    if (robots.isEmpty()) {
      IntStream.range(0, ROBOTS).forEach(this::join);
    } else if (underWay) {
      robots.values().forEach(this::drive);
      if (++beats % BEATS_PER_CLOSURE == 0) {
        outbox.add(closure());
      }
    } else if (joined.size() == ROBOTS) {
      underWay = true;
      robots.values().forEach(TestMember::startTrip);
    }
    List<EventRecord> events = List.copyOf(outbox);
    outbox.clear();
    return events;
  }

  private void join(int number) {
    RouteRequest template =
        request("'agent':'member-%d','map':'%s','lookahead':%d", number, MAP, 1 + number % 4);
    robots.put(
        template.getAgent(),
        new TestMember(template, cells.get(number), this::anyCell, outbox::add, clock));
  }

  private void drive(TestMember robot) {
    int luck = random.nextInt(100);
    if (luck < 1) {
      robot.reboot();
    } else if (luck < 4) {
      robot.startTrip();
    } else if (luck < 70) {
      robot.step();
    }
  }

  private MapChange closure() {
    Place cell = anyCell();
    return change(
        "'map':'%s','edits':[{'op':'BLOCK','name':'spill-%d','ttlMs':1000,'area':{'places':[{'x':%s,'y':%s}]}}]",
        MAP, beats, cell.getX(), cell.getY());
  }

  private Place anyCell() {
    return cells.get(random.nextInt(cells.size()));
  }

  void onStep(NextStep step) {
    assertThat(step.getStatus()).isNotIn(Status.INVALID, Status.FAILED, Status.EXPIRED);
    robots.get(step.getAgent()).onAnswer(step);
    joined.add(step.getAgent());
    if (step.getNext() != null) {
      lastGrantedTime = Math.max(lastGrantedTime, step.getPositionTime());
    }
  }

  /** Whether a position from after this time has been answered with a step. */
  boolean hasMovedSince(long time) {
    return lastGrantedTime > time;
  }
}
