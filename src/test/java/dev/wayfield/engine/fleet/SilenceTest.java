package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.state.MemoryStore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A robot waits behind one that was granted a step at time 0, in a service that falls behind. */
class SilenceTest {
  private static final String STOPPED = "front has stopped moving, and there is no way round";

  private final MemoryStore store = new MemoryStore();
  private String toldBack;

  @BeforeEach
  void queueUp() {
    apply(
        0,
        new MapChanged(1L, JsonEvents.change("'map':'m','define':{'grid':{'rows':['......']}}")));
    apply(0, trip(1, "front", 1, 5));
    apply(0, trip(2, "back", 0, 4));
  }

  @Test
  void aPositionThatMayStillBeOnItsWayIsWaitedFor() {
    apply(60_000, trip(3, "back", 0, 3));
    apply(61_000, new Tick(9999L, 0L));
    assertThat(toldBack).isNull();

    apply(70_000, new Tick(10_000L, 0L));
    assertThat(toldBack).isEqualTo(STOPPED);
  }

  @Test
  void aGrantThatWentOutLateHasItsFullTime() {
    apply(39_999, new Tick(39_999L, 30_000L));
    assertThat(toldBack).isNull();

    apply(40_000, new Tick(40_000L, 30_000L));
    assertThat(toldBack).isEqualTo(STOPPED);
  }

  private static Asked trip(long ticket, String agent, int from, int to) {
    RouteRequest request =
        JsonEvents.request(
            "'agent':'%s','map':'m','from':{'x':%d,'y':0},'to':{'x':%d,'y':0},'follow':true,'coordinated':true",
            agent, from, to);
    return new Asked(ticket, request, null, null);
  }

  private void apply(long time, Object body) {
    for (Answer answer : new Planner(store).apply(new JournalEntry(time, body))) {
      if (answer.agent().equals("back") && answer.nextStep() != null) {
        toldBack = answer.nextStep().getMessage();
      }
    }
  }
}
