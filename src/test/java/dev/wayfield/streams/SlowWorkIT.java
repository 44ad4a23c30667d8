package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work that takes longer than a transaction may, which is cut to a second here. */
class SlowWorkIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);

  private final Cluster cluster =
      SharedCluster.withFreshPrefix().withSettings(Map.of("transaction.timeout.ms", 1_000));

  @TempDir Path state;

  @Test
  void longTableBuildsAndABurstOfSearchesAreEachAnsweredOnce() {
    int size = 700;
    String rows = String.join("','", Collections.nCopies(size, "1231211".repeat(size / 7)));
    List<RouteRequest> burst =
        IntStream.range(0, 20)
            .mapToObj(
                x ->
                    request(
                        "'agent':'a','id':'q%d','map':'m','from':{'x':%<d,'y':0},'to':{'x':%d,'y':%<d},"
                            + "'algorithm':'dijkstra','answer':'NEXT_STEP'",
                        x, size - 1))
            .toList();
    RouteRequest tour = burst.get(10);
    tour.setAlgorithm("table");
    tour.setVia(IntStream.range(1, 20).mapToObj(leg -> at(30 * leg, 30 * leg)).toList());

    try (var site = new TestDeployment(cluster, ONE)) {
      site.start(state);
      site.apply(change("'map':'m','define':{'grid':{'rows':['%s']}}", rows));
      burst.forEach(site::sendWithoutWaiting);
      site.step("q19", 1);

      assertThat(site.seen(NextStep.class, step -> step.getStatus() == Status.OK))
          .extracting(NextStep::getRequest)
          .isEqualTo(burst.stream().map(RouteRequest::getId).toList());
      assertThat(site.step(tour.getId(), 1).getSource()).isEqualTo(Source.TABLE);
    }
  }

  /** A serializer that dawdles makes the entry too slow on every machine, and at every try. */
  @Test
  void anEntryThatOutlastsItsTransactionIsGivenMoreTime() {
    Cluster dawdling =
        HookedSerdes.beforeWriting(
            cluster,
            event -> {
              if (event instanceof FullPath path && path.getRequest().equals("slow")) {
                Backoff.sleep(2_500);
              }
            });
    String ask = "'agent':'a','id':'%s','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0}";

    try (var site = new TestDeployment(dawdling, ONE)) {
      site.start(state);
      site.apply(change("'map':'m'," + RING));
      site.send(request(ask, "slow"), request(ask, "after"));
      site.step("after", 1);

      assertThat(site.seen(NextStep.class, step -> true))
          .extracting(NextStep::getRequest)
          .containsExactly("slow", "after");
      assertThat(site.path("slow", 1).getCost()).isEqualTo(3);
    }
  }
}
