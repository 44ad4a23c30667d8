package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.internal.Settings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LocalRunTest {
  private static final String TRIP =
      "'agent':'%s','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0},'follow':true";
  private static final String WAITING = "'agent':'%s','map':'m','to':{'x':3,'y':0},'time':%d";

  private final List<String> out = new ArrayList<>();
  private final LocalRun run =
      new LocalRun(
          event -> {
            if (event instanceof FullPath path) {
              out.add(path.getAgent() + " " + path.getStatus() + " " + path.getCost());
            } else if (event instanceof MapStatus status) {
              out.add(status.getChange() + " v" + status.getVersion());
            } else if (event instanceof DeadLetter letter) {
              out.add(letter.getReason());
            }
          });

  @BeforeEach
  void loadMap() {
    run.accept(change("'map':'m'," + RING));
    out.clear();
  }

  @Test
  void givesTheMapStatusThenTheAnswersByAgent() {
    run.accept(request(TRIP, "b"));
    run.accept(request(TRIP, "a"));
    out.clear();
    run.accept(change("'map':'m','id':'spill'," + closure("spill", 0)));
    assertThat(out).containsExactly("spill v2", "a OK 7.0", "b OK 7.0");
  }

  @Test
  void timersFireBeforeTheEventInTheOrderOfTheirDeadlines() {
    run.accept(request(WAITING, "z", 0));
    run.accept(request(WAITING, "y", 2_000));
    run.accept(change("'map':'m'," + closure("late", 40_000)));
    run.accept(change("'map':'m'," + closure("early", 29_000)));
    out.clear();
    run.restart();
    run.accept(request(TRIP + ",'time':50000", "a"));
    assertThat(out)
        .containsExactly(
            "z EXPIRED null", "expiry:early v4", "y EXPIRED null", "expiry:late v5", "a OK 3.0");
  }

  @Test
  void theEndOfInputExpiresWaitingRequestsAndNothingElse() {
    run.accept(request(TRIP, "trip"));
    run.accept(change("'map':'m'," + closure("door", 3_600_000)));
    run.accept(request(WAITING, "once", 3_599_000));
    out.clear();
    run.finish();
    assertThat(out).containsExactly("once EXPIRED null");
  }

  @Test
  void aSenselessPositionIsADeadLetterAndTheRunGoesOn() {
    run.accept(position("a", null, 0, 0, null));
    run.accept(request(TRIP, ""));
    run.accept(request(TRIP, "a"));
    assertThat(out)
        .containsExactly("the position names no map", "the record names no agent", "a OK 3.0");
  }

  @Test
  void theLastTimeThereIsDoesNotWrapADeadline() {
    run.accept(request(WAITING, "a", Long.MAX_VALUE));
    assertThat(out).isEmpty();
    run.accept(position("a", "m", 0, 0, null));
    assertThat(out).containsExactly("a OK 3.0");
  }

  @Test
  void settingsAreTheFirstEntry() {
    Settings small = Settings.newBuilder().setTableBudgetBytes(1).build();
    List<Object> entries = new ArrayList<>();
    var own = new LocalRun(event -> {}, small, entry -> entries.add(entry.getBody()));
    own.accept(change("'map':'m'," + RING));
    own.restart();
    assertThat(entries).hasSize(2).startsWith(small);
    assertThat(own.planner().settings()).isEqualTo(small);
  }

  @Test
  void refusesAnAnswerAsInput() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> run.accept(new MapStatus("m", null, 1L, true, null, 0)))
        .withMessageContaining("MapStatus is an answer");
  }
}
