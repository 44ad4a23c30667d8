package dev.wayfield.engine.queries;

import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.query;
import static dev.wayfield.engine.JsonEvents.request;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;

/** How queries are scheduled and refused, entry by entry. The planner is restored after each. */
class QueryHandlerTest {
  private static final String HALL =
      "'map':'m','define':{'grid':{'rows':[%s]}}"
          .formatted(String.join(",", nCopies(40, "'" + ".".repeat(40) + "'")));
  private static final String WALL =
      "'map':'m','edits':[{'op':'BLOCK','name':'w%d','area':{'box':{'x0':20,'y0':0,'x1':20,'y1':39}}}]";

  private final MemoryStore store = new MemoryStore();
  private final Settings.Builder settings = Settings.newBuilder().setWorkPerEntry(3_000);
  private final List<QueryAnswer> answers = new ArrayList<>();
  private Planner planner = new Planner(store);
  private long version;
  private long ticket;

  @BeforeEach
  void defineMap() {
    apply(settings.build());
    change(HALL);
  }

  @Test
  void tripsAndSmallQueriesAreAnsweredBetweenTheStepsOfALargeOne() {
    ask(across("large", 20));
    tick();
    List<Answer> routed =
        apply(
            new Asked(
                ++ticket,
                request("'agent':'a','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0}"),
                null,
                null));
    ask(across("small", 1));

    assertThat(routed).extracting(Answer::status).containsExactly(Status.OK);
    assertThat(answers).extracting(QueryAnswer::getRequest).containsExactly("small");
    assertThat(planner.stats().openQueries()).isOne();
    assertThat(finish()).isGreaterThan(3);
    assertThat(answers.get(1).getCosts().get(5).get(5)).isEqualTo(39);
    assertThat(planner.stats().openQueries()).isZero();
  }

  @Test
  void oneLongSearchIsWorkedOffInStepsToo() {
    ask(Query.newBuilder(across("q", 40)).setSources(List.of(at(0, 0))).setTurnCost(1).build());

    assertThat(finish()).isGreaterThan(10);
    assertThat(answers.get(0).getCosts().get(0).get(1))
        .isCloseTo(38 + Math.sqrt(2) + 0.5, within(1e-4));
  }

  @Test
  void anEditAtEveryStepNeitherStarvesAQueryNorGetsIntoItsAnswer() {
    ask(across("first", 20));
    ask(across("second", 20));
    while (answers.size() < 2) {
      change(WALL, version % 3);
      tick();
    }

    assertThat(answers.get(0).getMapVersion()).isOne();
    assertThat(answers.get(0).getCosts()).allMatch(row -> row.stream().allMatch(Objects::nonNull));
    assertThat(answers.get(1).getMapVersion()).isGreaterThan(1);
    assertThat(answers.get(1).getCosts()).allMatch(row -> row.stream().allMatch(Objects::isNull));
  }

  @Test
  void aQueryStartsAgainOnAMapThatReplacesItsOwn() {
    ask(across("q", 20));
    change("'map':'m','edits':[]");
    change(HALL.replace("]}}", "],'moves':'FOUR'}}"));
    finish();

    assertThat(answers).extracting(QueryAnswer::getMapVersion).containsExactly(3L);
    assertThat(answers.get(0).getCosts().get(0).get(19)).isEqualTo(39 + 19);
  }

  @Test
  void aQueryFailsIfItsMapIsReplacedWithoutEnd() {
    ask(across("q", 20));
    IntStream.range(0, 4).forEach(again -> change(HALL));

    assertThat(answers).extracting(QueryAnswer::getStatus).containsExactly(Status.FAILED);
    assertThat(planner.nextDeadline()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aQueryWhoseMapIsRemovedIsToldSo() {
    ask(across("q", 20));
    change("'map':'m','remove':true");

    assertThat(answers).extracting(QueryAnswer::getStatus).containsExactly(Status.UNKNOWN_MAP);
  }

  @Test
  void aQueryWaitsForItsVersionButNotForEver() {
    ask(Query.newBuilder(across("soon", 1)).setMinMapVersion(2).build());
    ask(Query.newBuilder(across("never", 1)).setMinMapVersion(9).build());
    change(WALL, 1);
    apply(new Tick(planner.nextDeadline() - 1, 0L));
    assertThat(answers)
        .extracting(QueryAnswer::getRequest, QueryAnswer::getMapVersion)
        .containsExactly(tuple("soon", 2L));

    apply(new Tick(Limits.REQUEST_WAIT_MS, 0L));
    assertThat(answers.get(1).getStatus()).isEqualTo(Status.EXPIRED);
  }

  @Test
  void anEntryThatComesAgainWhileItsQueryIsOpenIsIgnored() {
    var entry = new Queried(7L, across("q", 20));
    apply(entry);
    apply(entry);
    finish();

    assertThat(answers).hasSize(1);
  }

  @Test
  void aTableThatIsHeldSparesTheSearchAndNoQueryBuildsOne() {
    change("'map':'m','edits':[{'op':'GOAL','name':'dock','area':{'places':[{'x':39,'y':39}]}}]");
    Query toDock =
        Query.newBuilder(across("q", 20))
            .setTargets(List.of())
            .setGoals(nCopies(8, "dock"))
            .build();
    ask(toDock);
    int searching = finish();
    assertThat(planner.stats().tables()).isZero();

    apply(
        new Asked(
            ++ticket,
            request("'agent':'a','map':'m','from':{'x':0,'y':0},'goal':'dock'"),
            null,
            null));
    ask(toDock);

    assertThat(finish()).isLessThan(searching);
    assertThat(answers.get(1).getCosts()).isEqualTo(answers.get(0).getCosts());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      query-places   | 11 | 20 | the query has 31 sources, targets and goals; the limit is 30
      matrix-entries | 11 | 10 | the matrix has 110 entries; the limit is 100
      """)
  void aQueryPastALimitIsRefusedAtOnce(String limit, int sources, int targets, String message) {
    apply(settings.setMaxQueryPlaces(30).setMaxMatrixEntries(100).build());
    ask(
        Query.newBuilder(across("q", sources))
            .setTargets(across("q", targets).getTargets())
            .build());

    assertThat(answers)
        .extracting(QueryAnswer::getStatus, QueryAnswer::getMessage)
        .containsExactly(tuple(Status.INVALID, message + " (--limit " + limit + ")"));
  }

  @Test
  void aMatrixThatMightNotFitInAnAnswerIsRefused() {
    apply(settings.setMaxAnswerBytes(17_000).build());
    ask(across("q", 11));

    assertThat(answers.get(0).getMessage()).endsWith("(--limit answer-bytes)");
  }

  @Test
  void aFullQueueRefusesOnlyQueriesThatWouldJoinIt() {
    apply(settings.setMaxOpenQueryBytes(8_000).build());
    List.of(across("first", 20), across("second", 20), across("small", 1)).forEach(this::ask);
    finish();

    assertThat(answers)
        .extracting(QueryAnswer::getRequest, QueryAnswer::getStatus)
        .containsExactly(
            tuple("second", Status.FAILED), tuple("small", Status.OK), tuple("first", Status.OK));
    assertThat(answers.get(0).getMessage()).contains("--limit open-query-bytes");
  }

  @Test
  void theLargestMatrixFitsInAnAnswerWithTheLongestNamesAndMessage() {
    String name = "\u20ac".repeat(1000);
    Query largest = query("'map':'m','id':'%s','tag':'%<s'", name);
    largest.setSources(IntStream.range(0, 9_990).mapToObj(i -> at(i < 100 ? -1 : 0, 0)).toList());
    largest.setTargets(nCopies(10, at(1, 0)));
    apply(settings.setWorkPerEntry(100_000_000).build());
    ask(largest);

    assertThat(answers.get(0).getMessage())
        .startsWith("sources[0], (-1, 0), is not on the map; ")
        .matches(".*; and \\d+ more");
    assertThat((long) QueryAnswers.bytesOf(answers.get(0)))
        .isBetween(890_000L, QueryAnswers.maxBytesOfMatrix(largest));
  }

  @Test
  void outlinesThatWouldNotFitAreDrawnCoarser() {
    String pillars = "'" + ".".repeat(41) + "','" + ".@".repeat(20) + ".',";
    change("'map':'m','define':{'grid':{'rows':[%s'%s']}}", pillars.repeat(20), ".".repeat(41));
    Query all = query("'map':'m','sources':[{'x':0,'y':0}],'within':1000");
    apply(settings.setWorkPerEntry(1_000_000).build());
    ask(all);
    apply(settings.setMaxAnswerBytes(20_000).build());
    ask(all);

    assertThat(answers)
        .extracting(answer -> answer.getReach().getCount())
        .containsOnly(41 * 41 - 400);
    assertThat(answers.get(0).getReach().getOutlines()).hasSize(401);
    assertThat(answers.get(1).getMessage()).contains("coarser");
    assertThat(new ReachShapes(answers.get(1).getReach()).shape().getArea()).isEqualTo(41 * 41);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'walkable':{'maxPolygonSize':1,'outline':[{'x':0,'y':0},{'x':30,'y':0},{'x':30,'y':30},{'x':0,'y':30}]}",
        "'graph':{'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':9,'y':2},{'id':'c','x':2,'y':9},{'id':'d','x':-9,'y':-5}],'edges':[{'from':'a','to':'b'},{'from':'a','to':'c'},{'from':'a','to':'d'}]}"
      })
  void coarserOutlinesOnOtherMapsHoldTheFinerOnes(String definition) {
    change("'map':'m','define':{%s}", definition);
    Query all = query("'map':'m','sources':[{'x':0,'y':0}],'within':25");
    apply(settings.setWorkPerEntry(10_000_000).build());
    ask(all);
    apply(settings.setMaxAnswerBytes(1_000).build());
    ask(all);

    assertThat(answers.get(1).getMessage()).contains("coarser");
    assertThat(QueryAnswers.bytesOf(answers.get(1))).isLessThanOrEqualTo(1_000);
    Geometry fine = new ReachShapes(answers.get(0).getReach()).shape();
    assertThat(fine.difference(new ReachShapes(answers.get(1).getReach()).shape()).getArea())
        .isLessThan(0.02 * fine.getArea());
  }

  /** From the first cells of the left side to those of the right. */
  private static Query across(String id, int side) {
    Query query = query("'map':'m','id':'%s'", id);
    query.setSources(IntStream.range(0, side).mapToObj(y -> at(0, y)).toList());
    query.setTargets(IntStream.range(0, side).mapToObj(y -> at(39, y)).toList());
    return query;
  }

  private void ask(Query query) {
    apply(new Queried(++ticket, query));
  }

  private void change(String fields, Object... values) {
    apply(new MapChanged(++version, JsonEvents.change(fields, values)));
  }

  private void tick() {
    apply(new Tick());
  }

  /** Returns how many ticks it took. */
  private int finish() {
    int ticks = 0;
    for (; planner.nextDeadline() == 0; ticks++) {
      tick();
    }
    return ticks;
  }

  private List<Answer> apply(Object body) {
    List<Answer> all = planner.apply(new JournalEntry(0L, body));
    all.stream().map(Answer::queryAnswer).filter(Objects::nonNull).forEach(answers::add);
    assertThat(planner.stats().faults()).isZero();
    planner = new Planner(store);
    return all;
  }
}
