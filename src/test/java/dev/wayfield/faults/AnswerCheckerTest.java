package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.faults.RoomsMap.Cell;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run with no complaint means something only if the checker would have complained. */
class AnswerCheckerTest {
  private static final String STRAIGHT = "{'x':0,'y':0},{'x':1,'y':0},{'x':2,'y':0}";

  private final RoomsMap floor =
      new RoomsMap(Collections.nCopies(RoomsMap.SIZE, ".".repeat(RoomsMap.SIZE)), Set.of());
  private final AnswerChecker checker =
      new AnswerChecker(
          new DoorClosures(floor), new ParkedFleet(1), new FleetLoad(new Random(0), () -> 0));
  private final String id =
      checker.expect(new SentRequest(SentRequest.Kind.ONE_OFF, new Cell(0, 0), new Cell(2, 0)));

  @BeforeEach
  void defineTheMap() {
    checker.check(new MapStatus(RoomsMap.MAP, "definition", 1L, true, null, 0));
  }

  @Test
  void expectsAnAnswerOnEachTopic() {
    assertThat(checker.isAnsweredUpTo(System.currentTimeMillis())).isFalse();
    checker.check(step(2, 1, 0));
    assertThat(checker.isComplete()).isFalse();
    checker.check(path(STRAIGHT));
    assertThat(checker.isComplete()).isTrue();
  }

  @Test
  void refusesASecondAnswer() {
    checker.check(step(2, 1, 0));
    checker.check(path(STRAIGHT));
    assertRefused(step(2, 1, 0), "its last answer");
    assertRefused(path(STRAIGHT), "seq");
  }

  @Test
  void refusesAWrongCost() {
    assertRefused(step(3, 1, 0), "exact cost");
  }

  @Test
  void refusesAStepOffTheCheapestWay() {
    assertRefused(step(2, 1, 1), "the least cost by this way");
  }

  @Test
  void refusesAPathThatJumps() {
    assertRefused(path("{'x':0,'y':0},{'x':2,'y':0}"), "the least cost by this way");
  }

  @Test
  void refusesAParkedTripsSecondAnswerToOneRequest() {
    var unused = checker.parked.nextEvent();
    var step = (NextStep) step(15, 1, 1);
    step.setMap(ParkedFleet.MAP);
    step.setRequest("0");
    step.setFrom(new Cell(1, 0).place());
    step.setCost(14 + Math.sqrt(2));
    checker.check(step);
    assertRefused(step, "answers so far");
  }

  @Test
  void expectsOneAnswerToAQuery() {
    checker.check(step(2, 1, 0));
    checker.check(path(STRAIGHT));
    QueryAnswer answer = askForMatrix(0, "OK", "[[2]]");
    assertThat(checker.isAnsweredUpTo(System.currentTimeMillis())).isFalse();
    assertThat(checker.isComplete()).isFalse();

    checker.check(answer);

    assertThat(checker.isComplete()).isTrue();
    assertRefused(answer, "a query that has had no answer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[[3]]", "[[null]]", "[[2,2]]", "[]"})
  void refusesAWrongMatrix(String costs) {
    QueryAnswer answer = askForMatrix(0, "OK", costs);

    assertThatThrownBy(() -> checker.check(answer)).hasMessageContaining(answer.getRequest());
  }

  @Test
  void refusesAQueryThatExpiresEarly() {
    assertRefused(askForMatrix(2, "EXPIRED", "[]"), "the wait before its expiry");
  }

  @Test
  void refusesAMatrixOnlyIfItMissedAChangeThatItAskedFor() {
    String closure = checker.closures.next(new Random(0)).getId();
    checker.check(new MapStatus(RoomsMap.MAP, closure, 3L, true, null, 0));

    checker.check(askForMatrix(2, "OK", "[[2]]"));
    assertThatThrownBy(() -> checker.check(askForMatrix(3, "OK", "[[2]]")))
        .hasMessageContaining("the version of");
  }

  /** Has the checker expect a query, and returns an answer to it. */
  private QueryAnswer askForMatrix(long minMapVersion, String status, String costs) {
    String query =
        checker
            .queries
            .expect(List.of(new Cell(0, 0).place()), List.of(new Cell(2, 0).place()), minMapVersion)
            .getId();
    String json = "{'type':'query-answer','request':'%s','mapVersion':1,'status':'%s','costs':%s}";
    return (QueryAnswer) EventJson.parse(json.formatted(query, status, costs).replace('\'', '"'));
  }

  private void assertRefused(EventRecord answer, String reason) {
    assertThatThrownBy(() -> checker.check(answer)).cause().hasMessageContaining(reason);
  }

  private EventRecord step(int cost, int x, int y) {
    return answer("next-step", "'cost':%d,'next':{'x':%d,'y':%d}".formatted(cost, x, y));
  }

  private EventRecord path(String places) {
    return answer("full-path", "'cost':2,'path':[" + places + "]");
  }

  private EventRecord answer(String type, String fields) {
    String json =
        "{'type':'%s','agent':'a','request':'%s','seq':1,'mapVersion':1,'status':'OK','exact':true,"
            + "'source':'SEARCH','cause':'REQUEST','from':{'x':0,'y':0},'to':{'x':2,'y':0},%s}";
    return EventJson.parse(json.formatted(type, id, fields).replace('\'', '"'));
  }
}
