package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Status;
import dev.wayfield.faults.RoomsMap.Cell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes matrix queries on the floor, and checks that each gets one answer, with the right costs.
 */
final class MatrixQueries {
  private static final int MAX_SIDE = 4;

  /** A query waits this long for its map version. */
  private static final int VERSION_WAIT_MS = 30_000;

  private record Sent(Query query, long at) {}

  private record Answered(Query query, QueryAnswer answer) {}

  private final DoorClosures closures;
  private final Map<String, Sent> unanswered = new LinkedHashMap<>();
  private final List<Answered> awaitingMapStatus = new ArrayList<>();
  private int count;
  private int expired;

  MatrixQueries(DoorClosures closures) {
    this.closures = closures;
  }

  Query next(Random random, long minMapVersion) {
    return expect(places(random), places(random), minMapVersion);
  }

  Query expect(List<Place> sources, List<Place> targets, long minMapVersion) {
    Query query =
        Query.newBuilder()
            .setId("matrix-" + count++)
            .setMap(RoomsMap.MAP)
            .setSources(sources)
            .setTargets(targets)
            .setMinMapVersion(minMapVersion)
            .build();
    unanswered.put(query.getId(), new Sent(query, System.currentTimeMillis()));
    return query;
  }

  private static List<Place> places(Random random) {
    return Stream.generate(() -> RoomsMap.randomRoomCell(random).place())
        .limit(1 + random.nextInt(MAX_SIDE))
        .toList();
  }

  /** Returns how long the query waited, in milliseconds. */
  long onAnswer(QueryAnswer answer) {
    Sent sent = unanswered.remove(answer.getRequest());
    assertThat(sent).as("a query that has had no answer").isNotNull();
    long waitedMs = System.currentTimeMillis() - sent.at;
    long minMapVersion = sent.query.getMinMapVersion();
    if (answer.getStatus() == Status.EXPIRED) {
      // That is right if the keeper was away or behind for the whole wait.
      assertThat(answer.getMapVersion()).as("the version at its expiry").isLessThan(minMapVersion);
      assertThat(waitedMs).as("the wait before its expiry").isGreaterThanOrEqualTo(VERSION_WAIT_MS);
      expired++;
    } else {
      assertThat(answer.getStatus()).isEqualTo(Status.OK);
      awaitingMapStatus.add(new Answered(sent.query, answer));
    }
    return waitedMs;
  }

  /** Checks the answers whose version of the map has had its status. */
  void checkKnownVersions() {
    for (Answered each : List.copyOf(awaitingMapStatus)) {
      if (Math.max(each.answer.getMapVersion(), each.query.getMinMapVersion())
          <= closures.version()) {
        awaitingMapStatus.remove(each);
        assertRight(each.answer, each.query);
      }
    }
  }

  private void assertRight(QueryAnswer answer, Query query) {
    // The version that it asked for may be that of another map's change.
    assertThat(answer.getMapVersion())
        .as("the version of %s", answer)
        .isGreaterThanOrEqualTo(closures.versionAt(query.getMinMapVersion()));
    RoomsMap floor = closures.at(answer.getMapVersion());
    List<double[]> columns =
        query.getTargets().stream().map(target -> floor.costsTo(Cell.of(target))).toList();
    assertThat(answer.getCosts()).as("the rows of %s", answer).hasSameSizeAs(query.getSources());
    for (int row = 0; row < query.getSources().size(); row++) {
      List<Double> entries = answer.getCosts().get(row);
      assertThat(entries).as("the columns of %s", answer).hasSameSizeAs(columns);
      int source = Cell.of(query.getSources().get(row)).index();
      for (int column = 0; column < columns.size(); column++) {
        double best = columns.get(column)[source];
        var entry = assertThat(entries.get(column)).as("entry %d, %d of %s", row, column, answer);
        if (Double.isInfinite(best)) {
          entry.isNull();
        } else {
          entry.isCloseTo(best, within(1e-6 * best));
        }
      }
    }
  }

  boolean isAnsweredUpTo(long time) {
    return unanswered.isEmpty() || unanswered.values().iterator().next().at > time;
  }

  boolean isComplete() {
    return unanswered.isEmpty() && awaitingMapStatus.isEmpty();
  }

  int count() {
    return count;
  }

  int expired() {
    return expired;
  }
}
