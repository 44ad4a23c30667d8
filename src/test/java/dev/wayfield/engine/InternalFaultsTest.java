package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.journal.InternalFault;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** Faults are planted in the inputs, whose getters throw when a chosen class of ours calls them. */
class InternalFaultsTest {
  private static final Logger LOG =
      (Logger) LoggerFactory.getLogger(Planner.class.getPackageName());
  private static final String TRIP =
      "'agent':'%s','id':'%<s','map':'%s','from':{'x':0,'y':0},'to':{'x':3,'y':0},'follow':true";

  private final List<EventRecord> output = new ArrayList<>();
  private final LocalRun run = new LocalRun(output::add);

  /**
   * Throws whenever the class or method is among the callers, until it has done so often enough.
   */
  private static final class Trap {
    private final String victim;
    private final Runnable fault;
    private int left;

    Trap(String victim, int times, Runnable fault) {
      this.victim = "." + victim;
      this.left = times;
      this.fault = fault;
    }

    static Trap always(String victim) {
      return new Trap(victim, Integer.MAX_VALUE, InternalFaultsTest::bug);
    }

    <T> T spring(T value) {
      if (left > 0
          && StackWalker.getInstance()
              .walk(
                  callers ->
                      callers.anyMatch(
                          caller ->
                              (caller.getClassName() + "." + caller.getMethodName())
                                  .contains(victim)))) {
        left--;
        fault.run();
      }
      return value;
    }
  }

  @BeforeAll
  static void expectErrors() {
    LOG.setLevel(Level.OFF);
  }

  @AfterAll
  static void stopExpectingErrors() {
    LOG.setLevel(null);
  }

  @BeforeEach
  void startTwoTrips() {
    run.accept(change("'map':'m'," + RING));
    run.accept(change("'map':'other'," + RING));
    run.accept(request(TRIP, "a", "m"));
    run.accept(request(TRIP, "b", "other"));
    output.clear();
  }

  static Stream<Runnable> faults() {
    return Stream.of(
        InternalFaultsTest::bug,
        () -> {
          throw new StackOverflowError();
        },
        () -> {
          throw new OutOfMemoryError();
        },
        () -> {
          throw new AssertionError();
        });
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultInOneEvaluationFailsThatRequestAlone(Runnable fault) {
    run.accept(tripTo(trapped(new Trap("RouteTracker.decide", Integer.MAX_VALUE, fault))));

    assertThat(paths()).containsExactly("c FAILED REQUEST");
    assertStillServes("a", "m");
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultBeforeTheEvaluationFailsTheRequestToo(Runnable fault) {
    run.accept(tripTo(trapped(new Trap("RequestValidator.check", Integer.MAX_VALUE, fault))));

    assertThat(paths()).containsExactly("c FAILED REQUEST");
    assertStillServes("a", "m");
  }

  @Test
  void aFaultThatDoesNotComeBackChangesNoAnswer() {
    run.accept(closureWith(new Trap("PlannerHost.applyToMap", 1, InternalFaultsTest::bug)));
    assertThat(run.planner().stats().faults()).isOne();
    assertThat(paths()).containsExactly("a OK MAP_CHANGE");
  }

  @Test
  void aFaultInAMapChangeFailsTheTripsOnThatMapAndTheChangeStillHolds() {
    run.accept(
        request(
            "'agent':'w','id':'w','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0},'minMapVersion':3"));
    run.accept(closureWith(Trap.always("PlannerHost.applyToMap")));

    assertThat(paths()).containsExactly("a FAILED MAP_CHANGE", "w OK REQUEST");
    assertThat(all(FullPath.class))
        .extracting(FullPath::getMapVersion, FullPath::getCost)
        .containsExactly(tuple(3L, null), tuple(3L, 7.0));
    run.restart();
    assertThat(run.planner().map("m").named()).containsOnlyKeys("spill");
    assertStillServes("b", "other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"QueryValidator.check", "MatrixCosts"})
  void aFaultInAQueryFailsThatQueryAlone(String victim) {
    run.accept(
        JsonEvents.query(
            "'map':'m','id':'other','minMapVersion':3,'sources':[{'x':0,'y':0}],'within':1"));
    Query query = JsonEvents.query("'map':'m','id':'q','sources':[{'x':0,'y':0}]");
    query.setTargets(List.of(trapped(Trap.always(victim))));
    run.accept(query);
    run.accept(change("'map':'other','edits':[]"));

    assertThat(all(QueryAnswer.class))
        .extracting(QueryAnswer::getRequest, QueryAnswer::getStatus)
        .containsExactly(tuple("q", Status.FAILED), tuple("other", Status.OK));
    assertStillServes("a", "m");
  }

  @Test
  void aFaultInAPositionFailsItsTrip() {
    run.accept(positionOf("a", Trap.always("TripHandler.onMoved")));

    assertThat(paths()).containsExactly("a FAILED POSITION");
    assertStillServes("b", "other");
  }

  @Test
  void aFaultInATargetsMoveFailsItsChasers() {
    run.accept(
        request("'agent':'c','id':'c','map':'m','from':{'x':0,'y':0},'chase':'t','follow':true"));
    output.clear();
    run.accept(positionOf("t", Trap.always("TripHandler.onTargetMoved")));

    assertThat(paths()).containsExactly("c FAILED TARGET_MOVED");
    assertStillServes("a", "m");
  }

  @Test
  void aFaultInATickFailsWhatWasDueSoTheTickIsNotAskedForAgain() {
    run.accept(request("'agent':'w','id':'w','map':'m','to':{'x':3,'y':0}"));
    Trap trap = Trap.always("PlannerHost.dispatch");
    var tick =
        new JournalEntry(30_000L, new Tick()) {
          @Override
          public Object getBody() {
            return trap.spring(super.getBody());
          }
        };

    assertThat(run.planner().apply(tick))
        .extracting(Answer::agent, Answer::status)
        .containsExactly(tuple("w", Status.FAILED));
    assertThat(run.planner().nextDeadline()).isEqualTo(3_600_000);
  }

  @Test
  void aReplayThatMeetsTheSameFaultsGivesTheSameAnswersWhereverItIsRestored() {
    List<JournalEntry> journal = new ArrayList<>();
    List<List<Answer>> answers = new ArrayList<>();
    var own = new LocalRun(event -> {});
    own.afterEachEntry(
        (entry, itsAnswers) -> {
          journal.add(entry);
          answers.add(itsAnswers);
        });
    own.accept(change("'map':'m'," + RING));
    own.accept(request(TRIP, "a", "m"));
    own.accept(tripTo(trapped(Trap.always("RouteTracker.decide"))));
    own.accept(closureWith(Trap.always("PlannerHost.applyToMap")));
    own.accept(request(TRIP, "b", "m"));

    var store = new MemoryStore();
    assertThat(journal.stream().map(entry -> new Planner(store).apply(entry))).isEqualTo(answers);
    assertThat(answers.stream().flatMap(List::stream).map(Answer::status))
        .containsExactly(Status.OK, Status.FAILED, Status.FAILED, Status.OK);
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultInTheKeeperRefusesTheChangeAndUndoesAllOfIt(Runnable fault) {
    // By then the map has the closure, and its timer runs.
    MapChange change = change("'map':'m'," + closure("spill", 10));
    var trap = new Trap("track", Integer.MAX_VALUE, fault);
    change.setEdits(
        List.of(
            change.getEdits().get(0),
            new Edit() {
              {
                RecordCopies.shallowCopy(
                    Edit.newBuilder().setOp(Op.LIFT).setName("none").build(), this);
              }

              @Override
              public Op getOp() {
                return trap.spring(super.getOp());
              }
            }));
    run.accept(change);
    run.accept(position("idle", "m", 0, 0, 20L));

    assertThat(output)
        .singleElement()
        .isInstanceOfSatisfying(
            MapStatus.class,
            status -> {
              assertThat(status.getAccepted()).isFalse();
              assertThat(status.getVersion()).isOne();
              assertThat(status.getMessage())
                  .containsAnyOf(InternalFault.MESSAGE, "too little memory");
            });
    assertThat(run.planner().handledVersion()).isEqualTo(3);
    assertStillServes("a", "m");
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultInTheIntakeGivesADeadLetterAndLeavesTheEarlierTripAlone(Runnable fault) {
    run.accept(request("'agent':'c','map':'other','from':{'x':0,'y':0},'chase':'a','follow':true"));
    output.clear();
    // By then the intake has the new position, and has passed it on to the trip.
    AgentPosition position =
        positionOf("a", new Trap("Intake.notifyChasers", Integer.MAX_VALUE, fault));
    position.setTime(99L);
    run.accept(position);

    assertThat(output).singleElement().isInstanceOf(DeadLetter.class);
    assertStillServes("a", "m");
  }

  private static void bug() {
    throw new IllegalStateException("planted");
  }

  private static Place trapped(Trap trap) {
    var place =
        new Place() {
          @Override
          public Double getX() {
            return trap.spring(super.getX());
          }
        };
    place.setX(3.0);
    place.setY(0.0);
    return place;
  }

  private static RouteRequest tripTo(Place goal) {
    RouteRequest trip = request(TRIP, "c", "m");
    trip.setTo(goal);
    return trip;
  }

  private static AgentPosition positionOf(String agent, Trap trap) {
    return new AgentPosition(agent, "m", JsonEvents.at(1, 0), 0L, false, false, false, null) {
      @Override
      public Place getAt() {
        return trap.spring(super.getAt());
      }

      @Override
      public String getAgent() {
        return trap.spring(super.getAgent());
      }
    };
  }

  private static MapChange closureWith(Trap trap) {
    List<Edit> edits = change("'map':'m'," + closure("spill", 0)).getEdits();
    MapChange change = MapChange.newBuilder().setMap("m").setId("c").setEdits(edits).build();
    return new MapChange() {
      {
        RecordCopies.shallowCopy(change, this);
      }

      @Override
      public String getId() {
        return trap.spring(super.getId());
      }
    };
  }

  /** The agent's trip has had one answer so far, on a map with no closure. */
  private void assertStillServes(String agent, String map) {
    output.clear();
    run.accept(position(agent, map, 1, 0, 20L));
    assertThat(all(NextStep.class))
        .extracting(NextStep::getRequest, NextStep::getSeq, NextStep::getCost)
        .containsExactly(tuple(agent, 2L, 2.0));
  }

  private List<String> paths() {
    return all(FullPath.class).stream()
        .map(path -> path.getRequest() + " " + path.getStatus() + " " + path.getCause())
        .toList();
  }

  private <T> List<T> all(Class<T> type) {
    return output.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
