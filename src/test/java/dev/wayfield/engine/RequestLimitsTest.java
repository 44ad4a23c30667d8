package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestLimitsTest {
  private static final String ASK = "'agent':'a','map':'m','to':{'x':3,'y':0}";
  private static final String FROM = ",'from':{'x':0,'y':0}";

  private final List<EventRecord> output = new ArrayList<>();
  private LocalRun run;

  @Test
  void viaPlaces() {
    start(Limit.VIA, 2);
    assertThat(answerTo(withVia(2)).getStatus()).isEqualTo(Status.OK);
    assertEnds(
        answerTo(withVia(3)), Status.INVALID, "via has 3 places; the limit is 2 (--limit via)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "tag", "map", "goal", "chase"})
  void namesInARequest(String field) {
    start(Limit.NAME_LENGTH, 5);
    RouteRequest request = request(ASK + FROM);
    if (field.equals("goal") || field.equals("chase")) {
      request.setTo(null);
      request.setFollow(true);
    }
    request.put(field, "x".repeat(5));
    assertThat(answerTo(request).getStatus()).isNotEqualTo(Status.INVALID);
    request = RouteRequest.newBuilder(request).build();
    request.put(field, "x".repeat(6));
    assertEnds(
        answerTo(request),
        Status.INVALID,
        field + " has 6 characters; the limit is 5 (--limit name-length)");
  }

  @Test
  void namesInAPosition() {
    start(Limit.NAME_LENGTH, 5);
    run.accept(position("robot", "floor", 0, 0, null));
    assertThat(output).isEmpty();
    run.accept(position("robots", "floor", 0, 0, null));
    run.accept(position("robot", "floors", 0, 0, null));
    assertThat(all(DeadLetter.class))
        .hasSize(2)
        .allMatch(letter -> letter.getReason().endsWith("is 5 (--limit name-length)"));
  }

  @Test
  void bytesOfARequest() {
    RouteRequest request = request(ASK + FROM + ",'id':'1'");
    int bytes = new AvroCodec<>(request).encode(request).length;
    start(Limit.REQUEST_BYTES, bytes);
    assertThat(answerTo(request).getStatus()).isEqualTo(Status.OK);
    run.accept(request(ASK + FROM + ",'id':'12'"));
    assertThat(all(DeadLetter.class).get(0).getReason())
        .endsWith("is " + bytes + " (--limit request-bytes)");
  }

  @Test
  void aPathTooLongForOneRecordFailsAndItsNextStepDoesNot() {
    String far = "'agent':'a','map':'m','to':{'x':59999,'y':0}" + FROM;
    start(Limits.DEFAULTS, corridor(60_000));
    assertEnds(
        answerTo(request(far)),
        Status.FAILED,
        "too long for one record; the limit is 1000000 (--limit answer-bytes)");
    run.accept(request(far + ",'answer':'NEXT_STEP'"));
    assertThat(last(NextStep.class).getCost()).isEqualTo(59_999);
  }

  @Test
  void bytesOfAnAnswer() {
    RouteRequest far = request("'agent':'a','map':'m','to':{'x':3999,'y':0}" + FROM);
    start(Limits.DEFAULTS, corridor(4_000));
    FullPath whole = answerTo(far);
    int bytes = new AvroCodec<>(whole).encode(whole).length;
    start(Limits.DEFAULTS.with(Limit.ANSWER_BYTES, bytes), corridor(4_000));
    assertThat(answerTo(far)).isEqualTo(whole);
    start(Limits.DEFAULTS.with(Limit.ANSWER_BYTES, bytes - 1), corridor(4_000));
    assertEnds(answerTo(far), Status.FAILED, "(--limit answer-bytes)");
  }

  @Test
  void waitingRequests() {
    start(Limit.WAITING_REQUESTS, 2);
    run.accept(request(ASK));
    run.accept(request(ASK + FROM + ",'minMapVersion':2"));
    assertThat(output).isEmpty();
    assertEnds(answerTo(request(ASK)), Status.FAILED, "the limit is 2 (--limit waiting-requests)");
    assertThat(answerTo(request(ASK + FROM)).getStatus()).isEqualTo(Status.OK);
  }

  @Test
  void agents() {
    start(Limit.AGENTS, 2);
    run.accept(request(ASK + FROM + ",'follow':true"));
    run.accept(position("b", "m", 0, 0, null));
    assertThat(last(FullPath.class).getStatus()).isEqualTo(Status.OK);
    run.accept(position("c", "m", 0, 0, null));
    assertThat(last(FullPath.class).getStatus()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void theLimitsAreInTheJournalSoAReplayDecidesAlike() {
    List<JournalEntry> journal = new ArrayList<>();
    List<Answer> answers = new ArrayList<>();
    run = new LocalRun(output::add, Limits.DEFAULTS.with(Limit.VIA, 0));
    run.afterEachEntry(
        (entry, itsAnswers) -> {
          journal.add(entry);
          answers.addAll(itsAnswers);
        });
    run.accept(change("'map':'m'," + RING));
    assertThat(answerTo(withVia(1)).getStatus()).isEqualTo(Status.INVALID);

    var replay = new Planner(new MemoryStore());
    assertThat(journal.stream().flatMap(entry -> replay.apply(entry).stream())).isEqualTo(answers);
  }

  @Test
  void aTripGoesOnAfterARestartUnderLowerLimits() {
    start(Limits.DEFAULTS, change("'map':'m'," + RING));
    RouteRequest trip = withVia(3);
    trip.setFollow(true);
    trip.setId("a long id");
    run.accept(trip);
    Settings lower =
        Limits.DEFAULTS.with(Limit.VIA, 0).with(Limit.NAME_LENGTH, 1).forPlanner().build();
    run.planner().apply(new JournalEntry(0L, lower));
    run.restart();
    run.accept(position("a", "m", 0, 0, null));
    assertThat(last(NextStep.class))
        .extracting(NextStep::getSeq, NextStep::getStatus, NextStep::getRequest)
        .containsExactly(2L, Status.OK, "a long id");
  }

  @Test
  void tripsAndWaitingRequestsAreBoundedByTheirBytes() {
    List<FullPath> paths = new ArrayList<>();
    var run =
        new LocalRun(
            event -> {
              if (event instanceof FullPath path) {
                paths.add(path);
              }
            },
            Limits.DEFAULTS.with(Limit.OPEN_REQUEST_BYTES, 100_000));
    String large =
        "'agent':'%s','id':'%<s','map':'m','goal':'g','from':{'node':'" + "n".repeat(8_000) + "'},";

    run.accept(request(large + "'minMapVersion':9", "fits"));
    run.restart();
    run.accept(request(large + "'minMapVersion':9", "waits"));
    run.accept(request(large + "'follow':true", "last"));
    run.accept(request(large + "'follow':true", "late"));
    run.accept(request("'agent':'last','cancel':true"));
    run.accept(request(large + "'follow':true", "again"));

    assertThat(paths)
        .extracting(FullPath::getRequest, FullPath::getStatus)
        .containsExactly(
            tuple("waits", Status.FAILED),
            tuple("last", Status.UNKNOWN_MAP),
            tuple("late", Status.FAILED),
            tuple("last", Status.CANCELLED),
            tuple("again", Status.UNKNOWN_MAP));
    assertThat(paths.get(0).getMessage()).contains("--limit open-request-bytes", "-Xmx");
  }

  @Test
  void aPlannerWithNoSettingsEntryHasTheDefaultLimits() {
    assertThat(new Planner(new MemoryStore()).settings())
        .isEqualTo(Limits.forHeap(Long.MAX_VALUE, Partitioning.SINGLE).forPlanner().build());
  }

  private void start(Limit limit, long value) {
    start(Limits.DEFAULTS.with(limit, value), change("'map':'m'," + RING));
  }

  private void start(Limits limits, MapChange map) {
    run = new LocalRun(output::add, limits);
    run.accept(map);
    output.clear();
  }

  private static MapChange corridor(int length) {
    return change("'map':'m','define':{'grid':{'rows':['%s']}}", ".".repeat(length));
  }

  private static RouteRequest withVia(int places) {
    RouteRequest request = request(ASK + FROM);
    request.setVia(Collections.nCopies(places, JsonEvents.at(1, 0)));
    return request;
  }

  private FullPath answerTo(RouteRequest request) {
    output.clear();
    run.accept(request);
    return last(FullPath.class);
  }

  private <T> List<T> all(Class<T> type) {
    return output.stream().filter(type::isInstance).map(type::cast).toList();
  }

  private <T> T last(Class<T> type) {
    return all(type).get(all(type).size() - 1);
  }

  private static void assertEnds(FullPath answer, Status status, String message) {
    assertThat(answer.getStatus()).isEqualTo(status);
    assertThat(answer.getMessage()).contains(message);
  }
}
