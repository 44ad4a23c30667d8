package dev.wayfield.tools.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerMatcherTest {
  private static final List<Place> WALK = List.of(cell(0), cell(1));

  private final RoundRobinAgents agents = new RoundRobinAgents("m", List.of(WALK, WALK, WALK));
  private final AnswerMatcher matcher = new AnswerMatcher(agents);

  private static Place cell(double x) {
    return Places.at(x, 0.0);
  }

  private static NextStep step(long seq, Status status, Source source) {
    var step = new NextStep();
    step.setAgent("m-0");
    step.setSeq(seq);
    step.setStatus(status);
    step.setSource(source);
    return step;
  }

  @Test
  void findsEachAnswersPositionThoughAgentsOvertakeEachOther() {
    for (long number : new long[] {2, 5, 0, 1, 3, 4}) {
      assertThat(matcher.count(agents.agent(agents.position(number, 0).getAgent()), 6))
          .isEqualTo(number);
    }
    assertThat(matcher.answered()).isEqualTo(6);
  }

  @Test
  void passesOverOtherPeoplesAgents() {
    assertThat(agents.agent("robot-1")).isEqualTo(-1);
  }

  @Test
  void failsAnAnswerTooMany() {
    matcher.count(0, 3);
    assertThatThrownBy(() -> matcher.count(0, 3)).hasMessageContaining("more next steps");
  }

  @Test
  void failsAGapAndAStatusWithNoRoute() {
    matcher.count(0, 1);
    assertThatThrownBy(() -> matcher.check(0, step(3, Status.OK, Source.TABLE)))
        .hasMessage("m-0 got answer 3 where 2 was due");
    assertThatThrownBy(() -> matcher.check(0, step(2, Status.FAILED, Source.NONE)))
        .hasMessageContaining("FAILED");
  }

  @Test
  void countsTheShareFromTables() {
    matcher.count(0, 2);
    matcher.check(0, step(2, Status.OK, Source.TABLE));
    matcher.count(1, 2);
    matcher.check(1, step(2, Status.OK, Source.SEARCH));
    assertThat(matcher.shareFromTables()).isEqualTo(0.5);
  }
}
