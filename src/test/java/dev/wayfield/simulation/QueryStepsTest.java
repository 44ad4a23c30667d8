package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.simulation.RandomMaps.Kind;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Works random queries off in tiny steps, while changes and other queries come in between. */
class QueryStepsTest {
  private static final int SEEDS = Integer.getInteger("wayfield.queries.seeds", 3);
  private static final int EVENTS = 30;

  private int answeredLate;

  @ParameterizedTest
  @EnumSource(Kind.class)
  void eachAnswerIsRightForItsVersionAndNoRestoreChangesIt(Kind kind) {
    for (long seed = 0; seed < SEEDS; seed++) {
      var random = new RandomQueries(seed, kind);
      List<EventRecord> events = events(random);
      List<JournalEntry> journal = journal(events, random.choices);
      List<List<QueryAnswer>> straight = run(journal, false);

      assertThat(run(journal, true)).as("seed %d", seed).isEqualTo(straight);
      checkAgainstOneStep(events, straight.stream().flatMap(List::stream).toList(), seed);
    }
    assertThat(answeredLate).as("answers for a version that a change had replaced").isPositive();
  }

  private static List<EventRecord> events(RandomQueries random) {
    List<EventRecord> events = new ArrayList<>();
    while (events.size() < EVENTS) {
      if (random.map() == null || random.choices.chance(0.5)) {
        events.add(random.change());
      } else if (random.choices.chance(0.3)) {
        events.add(random.reach());
      } else {
        Query matrix = random.matrix();
        // On a frozen mesh, a named goal has no table, and a search may find another line.
        if (random.onMesh) {
          matrix.setGoals(List.of());
          matrix.setTargets(
              matrix.getTargets().isEmpty() ? matrix.getSources() : matrix.getTargets());
        }
        events.add(RandomQueries.request(matrix, 0, 0).setAlgorithm("table").build());
        events.add(matrix);
      }
    }
    return events;
  }

  /** The entries of some events, with too few ticks between them, and then enough. */
  private static List<JournalEntry> journal(List<EventRecord> events, SeededRandom choices) {
    List<JournalEntry> journal = new ArrayList<>();
    var tick = new JournalEntry(0L, new Tick());
    journal.add(
        new JournalEntry(
            0L,
            EventBuilders.settings(
                choices.oneOf(0L, 1L << 28), choices.oneOf(1_200L, 3_000L, 10_000L))));
    var service =
        new LocalService(
            EventBuilders.defaultSettings(),
            entry -> {
              journal.add(entry);
              journal.addAll(Collections.nCopies(choices.oneOf(0, 0, 1, 5), tick));
            });
    events.forEach(service::send);
    return journal;
  }

  /** The answers to queries, for each entry. */
  private List<List<QueryAnswer>> run(List<JournalEntry> journal, boolean restores) {
    var store = new MemoryStore();
    var planner = new Planner(store);
    List<List<QueryAnswer>> answers = new ArrayList<>();
    for (int i = 0; i < journal.size() || planner.nextDeadline() == 0; i++) {
      JournalEntry entry = i < journal.size() ? journal.get(i) : new JournalEntry(0L, new Tick());
      answers.add(
          planner.apply(entry).stream().map(Answer::queryAnswer).filter(Objects::nonNull).toList());
      long version = planner.version(RandomQueries.MAP);
      answeredLate +=
          restores
              ? 0
              : (int)
                  answers.get(i).stream()
                      .filter(answer -> answer.getMapVersion() < version)
                      .count();
      assertThat(planner.stats().faults()).isZero();
      planner = restores ? new Planner(store) : planner;
    }
    store.forEach(
        (key, value) -> assertThat(key).doesNotStartWith("query").doesNotStartWith("frozen"));
    return answers;
  }

  /** Asks each query again at the version of its answer, with room to do it all at once. */
  private static void checkAgainstOneStep(
      List<EventRecord> events, List<QueryAnswer> answers, long seed) {
    Map<String, Query> queries = new HashMap<>();
    events.stream()
        .filter(Query.class::isInstance)
        .map(Query.class::cast)
        .forEach(query -> queries.put(query.getId(), query));
    assertThat(answers)
        .extracting(QueryAnswer::getRequest)
        .as("seed %d", seed)
        .containsExactlyInAnyOrderElementsOf(queries.keySet());
    var service = new LocalService();
    for (EventRecord event : events) {
      if (event instanceof MapChange
          && service.send(event).get(0) instanceof MapStatus status
          && status.getAccepted()) {
        for (QueryAnswer answer : answers) {
          if (answer.getMapVersion() == status.getVersion()) {
            Query query = queries.get(answer.getRequest());
            checkSame(answer, (QueryAnswer) service.send(query).get(0), seed);
          }
        }
      }
    }
  }

  /** An entry that got a route of its own is rounded in other places than one from a search. */
  private static void checkSame(QueryAnswer actual, QueryAnswer expected, long seed) {
    assertThat(actual.getReach()).as("seed %d", seed).isEqualTo(expected.getReach());
    assertThat(actual.getStatus() + " " + actual.getMessage())
        .isEqualTo(expected.getStatus() + " " + expected.getMessage());
    assertThat(actual.getCosts())
        .as("seed %d", seed)
        .usingRecursiveComparison()
        .withEqualsForType(Costs::close, Double.class)
        .isEqualTo(expected.getCosts());
  }
}
