package dev.wayfield.engine.roads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.Definitions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeFeedTest {
  private static final int EDGES = 100_000;

  private final List<EventRecord> out = new ArrayList<>();
  private final LocalRun run = new LocalRun(out::add);

  @Test
  void oneChangeSetsAHundredThousandSpeedsAndTheNextReplacesThem() {
    List<Node> nodes =
        IntStream.rangeClosed(0, EDGES).mapToObj(i -> new Node("" + i, null, null, null)).toList();
    List<Edge> edges =
        IntStream.range(0, EDGES)
            .mapToObj(i -> Edges.of("" + i, "" + (i + 1), 1.0, true, null))
            .toList();
    edges.forEach(edge -> edge.setSpeed(10.0));
    run.accept(
        MapChange.newBuilder()
            .setMap("m")
            .setDefine(Definitions.graph(nodes, edges, false))
            .build());
    run.accept(
        JsonEvents.request(
            "'agent':'a','map':'m','from':{'node':'%d'},'to':{'node':'%d'},'fastest':true,'follow':true",
            EDGES - 100, EDGES));

    run.accept(feed(0, 0, EDGES + 7, 3.125));
    assertThat(last(MapStatus.class).getSkipped()).isEqualTo(7);
    assertThat(last(NextStep.class).getSeconds()).isCloseTo(100 / 3.125, within(1e-3));

    run.restart();
    run.accept(feed(1000, EDGES - 10, EDGES, 2));
    assertThat(last(NextStep.class).getSeconds()).isCloseTo(90 / 10.0 + 10 / 2.0, within(1e-3));

    out.clear();
    run.sync(120_000L);
    assertThat(out).filteredOn(MapStatus.class::isInstance).hasSize(1);
    assertThat(last(NextStep.class).getSeconds()).isCloseTo(100 / 10.0, within(1e-3));
  }

  private static MapChange feed(long time, int first, int end, double speed) {
    Edit edit =
        Edit.newBuilder()
            .setOp(Op.SPEED)
            .setName("traffic")
            .setTtlMs(60_000)
            .setSkipMissing(true)
            .setSpeeds(
                IntStream.range(first, end)
                    .mapToObj(i -> new EdgeSpeed("" + i, "" + (i + 1), speed, null))
                    .toList())
            .build();
    return MapChange.newBuilder().setMap("m").setTime(time).setEdits(List.of(edit)).build();
  }

  private <T> T last(Class<T> type) {
    return out.stream().filter(type::isInstance).map(type::cast).reduce((a, b) -> b).orElseThrow();
  }
}
