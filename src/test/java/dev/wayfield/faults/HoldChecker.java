package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.OriginHeader;
import dev.wayfield.kafka.io.TopicReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Works out what each member of a fleet holds from its positions and grants alone, and throws if
 * two hold one cell. It is for a four-way grid, and members with no radius that keep to their
 * grants. It shares no code with the coordinator.
 */
public final class HoldChecker {
  /** How much a run put to the test. */
  public record Tally(long grants, long steps, long held, long cuts) {}

  private record Cell(double x, double y) {
    static Cell of(Place place) {
      return new Cell(place.getX(), place.getY());
    }
  }

  private static final class Holder {
    final Deque<AgentPosition> unanswered = new ArrayDeque<>();

    /** Where it is, and then its grant. */
    final List<Cell> path = new ArrayList<>();

    /** What was cut from its grants, which it may still enter. */
    final Set<Cell> cut = new HashSet<>();

    /** The grants that those cells were cut from. */
    final List<List<Cell>> cutGrants = new ArrayList<>();

    final Map<String, Long> seqByRequest = new HashMap<>();
  }

  private final Map<String, Holder> holders = new TreeMap<>();
  private long grants;
  private long steps;
  private long held;
  private long cuts;

  private HoldChecker() {}

  /**
   * Reads all that the two topics hold now. The header of a grant gives its place in the journal's
   * order.
   */
  public static Tally check(Cluster cluster, String map) {
    NavigableMap<Long, List<NextStep>> byEntry = new TreeMap<>();
    for (TopicReader.Received each : read(cluster, cluster.topics().nextSteps(), NextStep.class)) {
      if (each.event() instanceof NextStep step && step.getGrant() && map.equals(step.getMap())) {
        OriginHeader origin =
            OriginHeader.fromHeader(
                each.record().headers().lastHeader(OriginHeader.HEADER).value());
        byEntry.computeIfAbsent(origin.offset(), offset -> new ArrayList<>()).add(step);
      }
    }
    List<AgentPosition> positions =
        read(cluster, cluster.topics().agentPositions(), AgentPosition.class).stream()
            .map(each -> (AgentPosition) each.event())
            .filter(position -> map.equals(position.getMap()))
            .toList();
    return check(positions, byEntry.values());
  }

  /** The grants come in one list for each journal entry. */
  static Tally check(List<AgentPosition> positions, Collection<List<NextStep>> entries) {
    var checker = new HoldChecker();
    positions.forEach(position -> checker.holder(position.getAgent()).unanswered.add(position));
    for (List<NextStep> entry : entries) {
      entry.forEach(checker::onGrant);
      checker.assertApart(entry);
    }
    return new Tally(checker.grants, checker.steps, checker.held, checker.cuts);
  }

  private static List<TopicReader.Received> read(
      Cluster cluster, String topic, Class<? extends EventRecord> type) {
    List<TopicReader.Received> all = new ArrayList<>();
    try (var reader =
        new TopicReader(
            cluster.consumerSettings(),
            cluster::serde,
            Map.of(topic, type),
            TopicReader.Start.BEGINNING)) {
      while (!reader.atEnd()) {
        all.addAll(reader.poll(Duration.ofMillis(100)));
      }
    }
    return all;
  }

  private Holder holder(String agent) {
    return holders.computeIfAbsent(agent, name -> new Holder());
  }

  private void onGrant(NextStep grant) {
    Holder holder = holder(grant.getAgent());
    while (!holder.unanswered.isEmpty()
        && holder.unanswered.peek().getTime() <= grant.getPositionTime()) {
      onPosition(holder, holder.unanswered.remove());
    }
    Long seqBefore = holder.seqByRequest.put(grant.getRequest(), grant.getSeq());
    if (seqBefore != null) {
      assertThat(grant.getSeq()).as("the seq of %s", grant).isEqualTo(seqBefore + 1);
    }
    List<Cell> path =
        Stream.concat(Stream.of(grant.getFrom()), grant.getAhead().stream()).map(Cell::of).toList();
    assertThat(path)
        .as("the places of %s", grant)
        .doesNotHaveDuplicates()
        .startsWith(holder.path.get(0));
    for (int i = 1; i < path.size(); i++) {
      double length =
          Math.abs(path.get(i).x - path.get(i - 1).x) + Math.abs(path.get(i).y - path.get(i - 1).y);
      assertThat(length).as("a step of %s", grant).isEqualTo(1);
    }
    if (Collections.indexOfSubList(path, holder.path) != 0) {
      assertThat(grant.getCause()).as("why %s has lost places", grant).isEqualTo(Cause.MAP_CHANGE);
      holder.cut.addAll(holder.path);
      holder.cutGrants.add(List.copyOf(holder.path));
      cuts++;
    }
    holder.path.clear();
    holder.path.addAll(path);
    grants++;
    held += grant.getStatus() == Status.HELD && grant.getWaitingFor() != null ? 1 : 0;
  }

  private void onPosition(Holder holder, AgentPosition position) {
    Cell at = Cell.of(position.getAt());
    int reached = holder.path.indexOf(at);
    if (!holder.path.isEmpty() && reached < 0) {
      assertThat(holder.cut).as("what %s may enter", position).contains(at);
    }
    if (position.getHalted()) {
      holder.cut.clear();
      holder.cutGrants.clear();
    }
    if (position.getHalted() || reached < 0) {
      // With no halt, it has acted on a grant from before a cut, whose later cells are still to
      // come.
      holder.path.stream()
          .filter(cell -> !follows(cell, at, holder.cutGrants))
          .forEach(holder.cut::remove);
      holder.path.clear();
      holder.path.add(at);
    } else {
      List<Cell> passed = holder.path.subList(0, reached);
      passed.forEach(holder.cut::remove);
      passed.clear();
      steps += reached;
    }
  }

  private static boolean follows(Cell cell, Cell earlier, List<List<Cell>> grants) {
    return grants.stream()
        .anyMatch(grant -> grant.contains(earlier) && grant.indexOf(cell) > grant.indexOf(earlier));
  }

  private void assertApart(List<NextStep> entry) {
    Map<Cell, String> owners = new HashMap<>();
    holders.forEach(
        (agent, holder) ->
            Stream.concat(holder.path.stream(), holder.cut.stream())
                .distinct()
                .forEach(
                    cell -> {
                      String other = owners.put(cell, agent);
                      if (other != null) {
                        throw new AssertionError(
                            "%s and %s both hold %s after %s".formatted(other, agent, cell, entry));
                      }
                    }));
  }
}
