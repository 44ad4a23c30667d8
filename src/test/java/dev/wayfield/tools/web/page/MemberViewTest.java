package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.replay.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The viewer's picture of a recorded fleet. */
class MemberViewTest {
  private static final long START = 1_800_000_000_000L;
  private static final String RUN =
      """
      {"type":"map-change","map":"m","time":1800000000000,"define":{"grid":{"rows":["......"],"moves":"FOUR"}}}
      {"type":"position","agent":"a","map":"m","at":{"x":1,"y":0},"coordinated":true,"halted":true}
      {"type":"request","agent":"a","map":"m","id":"ta","to":{"x":5,"y":0},"follow":true}
      {"type":"position","agent":"b","map":"m","at":{"x":0,"y":0},"coordinated":true}
      {"type":"request","agent":"b","map":"m","id":"tb","to":{"x":4,"y":0},"follow":true,"time":1800000000100}
      {"type":"position","agent":"a","gone":true,"time":1800000000200}
      {"type":"request","agent":"b","cancel":true,"time":1800000000300}
      {"type":"position","agent":"b","map":"m","at":{"x":1,"y":0},"time":1800000000400}
      """;

  @Test
  void aMemberLooksAsItsGrantSays(@TempDir Path folder) throws IOException {
    try (var playhead = Playhead.open(Recordings.record(RUN, folder.resolve("run.avro")))) {
      AgentTracker agents = playhead.advanceTo(START).agents();
      assertThat(activities(agents)).containsExactlyInAnyOrder("a idle", "b idle");
      assertThat(agents.detail("a").halted()).isTrue();

      playhead.advanceTo(START + 100);
      assertThat(agents.detail("b").activity()).isEqualTo("held");
      assertThat(agents.detail("b").grant().waitingFor()).isEqualTo("a");

      playhead.advanceTo(START + 200);
      assertThat(activities(agents)).containsExactly("b moving");
      assertThat(agents.detail("b").grant().horizon()).extracting(PlaceView::x).startsWith(2.0);

      playhead.advanceTo(START + 300);
      assertThat(activities(agents)).as("a grant outlasts a cancel").containsExactly("b moving");
      assertThat(agents.detail("b").ahead()).extracting(PlaceView::x).containsExactly(1.0);

      playhead.advanceTo(START + 400);
      assertThat(activities(agents)).containsExactly("b idle");
      assertThat(agents.detail("b").answers().get(0).answer().forNoTrip()).isTrue();
    }
  }

  @Test
  void aMemberIsHeldWhicheverTopicIsReadFirst() {
    List<EventRecord> answers = new ArrayList<>();
    Recordings.parse(RUN).subList(0, 5).forEach(new LocalRun(answers::add)::accept);
    var agents = new AgentTracker();
    answers.stream().filter(FullPath.class::isInstance).forEach(path -> agents.apply(path, START));
    answers.stream().filter(NextStep.class::isInstance).forEach(step -> agents.apply(step, START));

    assertThat(agents.detail("b").answers())
        .anyMatch(line -> line.answer().status() == Status.HELD);
    assertThat(agents.detail("b").activity()).isEqualTo("held");
  }

  private static List<String> activities(AgentTracker agents) {
    return agents.since("", "m", START).rows().stream()
        .map(row -> row.name() + " " + row.activity())
        .toList();
  }
}
