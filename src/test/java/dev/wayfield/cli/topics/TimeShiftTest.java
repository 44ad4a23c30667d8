package dev.wayfield.cli.topics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Positions;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeShiftTest {
  private static AgentPosition at(Long time) {
    return Positions.of("r1", null, null, time, true);
  }

  @Test
  void timesKeepTheirOrderHoweverLateTheSendingRuns() {
    var pacer = new TimeShift(10);
    var positions = List.of(at(1000L), at(3000L), at(2000L), at(null), at(4000L));
    long[] now = {50_000};
    assertThat(positions.stream().map(position -> pacer.restamp(position, now[0] += 9_000)))
        .containsExactly(59_000L, 59_200L, 59_200L, 59_200L, 59_300L);
    assertThat(positions)
        .extracting(AgentPosition::getTime)
        .containsExactly(59_000L, 59_200L, 59_100L, 59_200L, 59_300L);
  }

  @Test
  void timersShrinkButNeverToNone() {
    List<Edit> edits = List.of(closure(5000), closure(1), closure(0));
    new TimeShift(10).restamp(MapChange.newBuilder().setMap("m").setEdits(edits).build(), 0);
    assertThat(edits).extracting(Edit::getTtlMs).containsExactly(500L, 1L, 0L);
  }

  private static Edit closure(long ttlMs) {
    return Edit.newBuilder().setOp(Op.BLOCK).setName("spill").setTtlMs(ttlMs).build();
  }
}
