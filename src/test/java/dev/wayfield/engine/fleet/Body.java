package dev.wayfield.engine.fleet;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.map.Floors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A robot that keeps the rules of a member and nothing more. It drives in continuous time, hears
 * late, and stalls, halts and reboots at random. It knows nothing of other robots.
 */
final class Body {
  private record Letter<T>(long due, T content) {}

  final String name;
  final double radius;

  private final Site site;
  private final Random random;
  private final double stepsPerSecond;
  private final int mostDelayMs;
  private final Deque<Letter<NextStep>> inbox = new ArrayDeque<>();
  private final Deque<Letter<AgentPosition>> outbox = new ArrayDeque<>();

  /** The place that it reached last, and then those that it may enter. */
  private final List<Place> way = new ArrayList<>();

  /** How far it is along its next step. It cannot stop there. */
  private double fraction;

  private boolean mustHalt;
  private boolean halted;
  private long haltedAt = -1;
  private long idleUntil;
  private long reportAt;

  Body(String name, double radius, Place at, Site site, Random random) {
    this.name = name;
    this.radius = radius;
    this.site = site;
    this.random = random;
    stepsPerSecond = (site.step() < 1 ? 8 : 1) * (0.6 + 2 * random.nextDouble());
    mostDelayMs = random.nextBoolean() ? 1 : 1500;
    way.add(at);
  }

  /** Where it really is. On a link, that is the end that it is nearer to. */
  Place where() {
    Place at = way.get(0);
    if (fraction == 0) {
      return at;
    }
    Place next = way.get(1);
    if (next.getLink() != null) {
      return fraction < 0.5 ? at : next;
    }
    Place between =
        JsonEvents.at(
            at.getX() + fraction * (next.getX() - at.getX()),
            at.getY() + fraction * (next.getY() - at.getY()));
    return Floors.orOn(between, at.getFloor());
  }

  /** All that it may come to with what it has heard, or is about to. */
  Stream<List<Place>> stretches() {
    return Stream.concat(Stream.of(way), inbox.stream().map(letter -> stretchOf(letter.content)));
  }

  static List<Place> stretchOf(NextStep grant) {
    return Stream.concat(Stream.of(grant.getFrom()), grant.getAhead().stream()).toList();
  }

  void post(NextStep answer, long now) {
    if (answer.getGrant()) {
      inbox.add(new Letter<>(now + random.nextInt(mostDelayMs), answer));
    }
  }

  /**
   * Lives through some milliseconds up to now, and gives the positions that reach Kafka in them.
   */
  List<AgentPosition> live(long now, long millis) {
    while (!inbox.isEmpty() && inbox.peek().due <= now) {
      hear(inbox.remove().content);
    }
    if (fraction == 0 && now >= idleUntil) {
      standing(now);
    }
    if (way.size() > 1 && (fraction > 0 || now >= idleUntil)) {
      fraction += stepsPerSecond * (double) millis / 1000;
      if (fraction >= 1) {
        fraction = 0;
        way.remove(0);
        reportAt = site.step() < 1 ? reportAt : now;
      }
    }
    // With no frame, a grid's coordinates name only cells.
    if (now >= reportAt && (fraction == 0 || site.step() != 1)) {
      report(now);
    }

    List<AgentPosition> arrived = new ArrayList<>();
    while (!outbox.isEmpty() && outbox.peek().due <= now) {
      arrived.add(outbox.remove().content);
    }
    return arrived;
  }

  private void standing(long now) {
    if (halted) {
      halted = false;
      report(now);
    } else if (mustHalt || random.nextInt(600) == 0) {
      halt(now, mustHalt || random.nextBoolean() ? 100 : random.nextInt(8000));
    } else if (random.nextInt(300) == 0) {
      // It stalls with no word, now and then for so long that it counts as silent.
      idleUntil = now + (random.nextInt(6) == 0 ? 13_000 : random.nextInt(3000));
      reportAt = idleUntil;
    }
  }

  /** It forgets its grant, as after a reboot. */
  private void halt(long now, long millis) {
    way.subList(1, way.size()).clear();
    mustHalt = false;
    halted = true;
    idleUntil = now + millis;
    report(now);
  }

  /** Someone carries it to another place. Empty if it is moving. */
  List<AgentPosition> carryTo(Place place, long now) {
    if (fraction > 0) {
      return List.of();
    }
    List<AgentPosition> positions = new ArrayList<>(outbox.stream().map(Letter::content).toList());
    outbox.clear();
    way.clear();
    way.add(place);
    haltedAt = now - 1;
    mustHalt = true;
    positions.add(position(now));
    return positions;
  }

  private void hear(NextStep grant) {
    if (halted
        || mustHalt
        || grant.getPositionTime() == null
        || grant.getPositionTime() <= haltedAt) {
      return;
    }
    List<Place> stretch = stretchOf(grant);
    List<Place> heard = new ArrayList<>();
    int here = indexOf(stretch, way.get(0));
    int there = indexOf(way, grant.getFrom());
    if (here >= 0) {
      heard.addAll(stretch.subList(here, stretch.size()));
    } else if (there >= 0) {
      // Noise has made the coordinator take it to be further on than it is.
      heard.addAll(way.subList(0, there));
      heard.addAll(stretch);
    }

    boolean grows =
        heard.size() >= way.size()
            && IntStream.range(0, way.size()).allMatch(i -> isSame(way.get(i), heard.get(i)));
    if (grows) {
      way.addAll(heard.subList(way.size(), heard.size()));
    } else {
      way.subList(fraction > 0 ? 2 : 1, way.size()).clear();
      mustHalt = true;
    }
  }

  private void report(long now) {
    haltedAt = halted ? now : haltedAt;
    reportAt = now + (site.noise() > 0 ? 200 : 400 + random.nextInt(2000));
    int copies = halted ? 1 : new int[] {0, 1, 1, 1, 1, 1, 1, 2}[random.nextInt(8)];
    AgentPosition position = position(now);
    for (int i = 0; i < copies; i++) {
      outbox.add(new Letter<>(now + random.nextInt(mostDelayMs), position));
    }
  }

  AgentPosition position(long now) {
    Place at = where();
    if (site.noise() > 0) {
      at =
          JsonEvents.at(
              at.getX() + site.noise() * (2 * random.nextDouble() - 1),
              at.getY() + site.noise() * (2 * random.nextDouble() - 1));
    }
    return AgentPosition.newBuilder()
        .setAgent(name)
        .setMap("m")
        .setAt(at)
        .setTime(now)
        .setCoordinated(true)
        .setHalted(halted)
        .build();
  }

  static int indexOf(List<Place> places, Place wanted) {
    return IntStream.range(0, places.size())
        .filter(i -> isSame(places.get(i), wanted))
        .findFirst()
        .orElse(-1);
  }

  static boolean isSame(Place one, Place other) {
    return Site.distance(one, other) < 1e-9;
  }
}
