package dev.wayfield.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.client.MemberProtocol.Outcome;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MemberProtocolTest {
  private static final long NOW = 1000;

  private final List<AgentPosition> sent = new ArrayList<>();
  private final MemberProtocol member = new MemberProtocol("r", "m", "cart", sent::add, () -> NOW);
  private long seq;

  @BeforeEach
  void join() {
    member.resume(at(0));
  }

  @Test
  void startsByHandingBackWhatItHeldBeforeAReboot() {
    assertThat(positions()).containsExactly("0 halted", "0");
    assertThat(sent).extracting(AgentPosition::getTime).containsExactly(NOW, NOW + 1);
    assertThat(sent).allMatch(each -> each.getCoordinated() && "cart".equals(each.getProfile()));
  }

  @Test
  void actsOnlyOnGrantsOfItsMap() {
    member.onAnswer(NextStep.newBuilder(grant(0, 1)).setGrant(false).build());
    member.onAnswer(NextStep.newBuilder(grant(0, 1)).setMap("other").build());
    assertThat(takeAll()).isEmpty();

    member.onAnswer(NextStep.newBuilder(grant(0, 1)).setRequest(null).build());
    assertThat(takeAll()).containsExactly(1);
  }

  @Test
  void givesEachPlaceOnceHoweverLateTheAnswersCome() {
    member.onAnswer(grant(0, 1, 2, 3));
    takeAll();
    member.reached(at(1));
    NextStep late = grant(1, 2, 3, 4);
    member.reached(at(2));
    NextStep loop = grant(2, 3, 4, 1);
    member.reached(at(3));

    member.onAnswer(late);
    member.onAnswer(loop);

    assertThat(takeAll()).containsExactly(4, 1);
    assertThat(positions()).endsWith("1", "2", "3");
  }

  @Test
  void ignoresStaleAndRepeatedAnswers() {
    NextStep held = grant(0);
    NextStep first = grant(0, 1);
    member.onAnswer(held);
    member.onAnswer(first);
    assertThat(member.onAnswer(held)).isEqualTo(Outcome.IGNORED);
    assertThat(member.onAnswer(first)).isEqualTo(Outcome.IGNORED);
    assertThat(takeAll()).containsExactly(1);
    member.reached(at(1));
    member.onAnswer(grant(1, 0));

    assertThat(member.onAnswer(first)).isEqualTo(Outcome.IGNORED);
    assertThat(takeAll()).containsExactly(0);
  }

  @Test
  void takesTheFirstAnswerOfATripThatUsesAnIdAgain() {
    member.onAnswer(NextStep.newBuilder(grant(0)).setSeq(9).setStatus(Status.CANCELLED).build());
    member.onAnswer(NextStep.newBuilder(grant(0, 1)).setSeq(1).build());

    assertThat(takeAll()).containsExactly(1);
  }

  @Test
  void afterHaltingActsOnlyOnAnswersToALaterPosition() {
    member.onAnswer(grant(0, 1));
    NextStep beforeTheHalt = grant(0, 1, 2);
    member.halt(at(0));
    member.report(at(0));
    assertThat(takeAll()).isEmpty();
    member.resume(at(0));

    member.onAnswer(beforeTheHalt);
    assertThat(takeAll()).isEmpty();
    member.onAnswer(grant(0, 5));
    assertThat(takeAll()).containsExactly(5);
    assertThat(positions()).endsWith("0", "0 halted", "0 halted", "0");
  }

  @Test
  void haltsAndResumesAtOnceIfACutFindsItStanding() {
    member.onAnswer(grant(0, 1, 2));

    assertThat(member.onAnswer(grant(0, 1))).isEqualTo(Outcome.ACCEPTED);

    assertThat(takeAll()).isEmpty();
    assertThat(positions()).containsExactly("0 halted", "0", "0 halted", "0");
  }

  @Test
  void neverSaysHaltedWhileTheRobotMayBeMoving() {
    member.onAnswer(grant(0, 1, 2, 3));
    assertThat(member.takeStep()).contains(at(1));
    assertThat(member.takeStep()).contains(at(2));

    assertThat(member.onAnswer(grant(0, 1, 2, 7))).isEqualTo(Outcome.ACCEPTED);
    assertThat(member.onAnswer(grant(0, 1))).isEqualTo(Outcome.CUT_UNDER_WAY);
    assertThat(takeAll()).isEmpty();
    member.reached(at(1));
    member.reached(at(2));

    assertThat(positions()).containsExactly("0 halted", "0", "1", "2 halted", "2");
  }

  @Test
  void handsBackItsOldPlacesAfterAPositionOutsideItsGrant() {
    member.onAnswer(grant(0, 1));
    member.report(at(8));

    member.onAnswer(grant(8, 9));

    assertThat(takeAll()).isEmpty();
    assertThat(positions()).endsWith("8", "8 halted", "8");
  }

  @Test
  void catchesUpWithTheClockThatItHadBeforeAReboot() {
    member.onAnswer(NextStep.newBuilder(grant(4, 5)).setPositionTime(NOW + 500).build());

    assertThat(takeAll()).isEmpty();
    assertThat(positions()).containsExactly("0 halted", "0", "0 halted", "0");
    assertThat(sent).extracting(AgentPosition::getTime).endsWith(NOW + 501, NOW + 502);
  }

  @Test
  void refusesCallsThatMakeNoSense() {
    assertThatThrownBy(() -> member.reached(at(1))).hasMessageContaining("no step to finish");
    member.leave();
    assertThatThrownBy(() -> member.report(at(0))).hasMessageContaining("has left");
    assertThat(sent.get(sent.size() - 1).getGone()).isTrue();
  }

  /** An answer to its latest position: where it is, and the places ahead. */
  private NextStep grant(int from, int... ahead) {
    return NextStep.newBuilder()
        .setAgent("r")
        .setMap("m")
        .setRequest("t")
        .setSeq(++seq)
        .setGrant(true)
        .setStatus(ahead.length == 0 ? Status.HELD : Status.OK)
        .setSource(Source.SEARCH)
        .setCause(Cause.POSITION)
        .setPositionTime(sent.get(sent.size() - 1).getTime())
        .setFrom(at(from))
        .setAhead(Arrays.stream(ahead).mapToObj(MemberProtocolTest::at).toList())
        .build();
  }

  private List<Integer> takeAll() {
    return Stream.generate(member::takeStep)
        .takeWhile(Optional::isPresent)
        .map(step -> step.orElseThrow().getX().intValue())
        .toList();
  }

  private List<String> positions() {
    return sent.stream()
        .map(each -> each.getAt().getX().intValue() + (each.getHalted() ? " halted" : ""))
        .toList();
  }

  private static Place at(int x) {
    return Places.at((double) x, 0.0);
  }
}
