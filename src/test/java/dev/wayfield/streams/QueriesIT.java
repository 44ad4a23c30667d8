package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries through a real broker, from the Java client and the commands. */
class QueriesIT {
  private static final int SIDE = 400;

  @TempDir Path folder;

  @Test
  void aLargeQueryOutlivesItsInstanceAndTheWholeRunVerifies() throws Exception {
    var options = ServiceOptions.DEFAULTS.withPartitions(2).withLimit("request-bytes", 20_000);
    try (var site = new TestDeployment(options);
        var client = WayfieldClient.connect(site.cluster)) {
      WayfieldService first = site.start(folder);
      var unused = client.sendChange(change("'map':'ring'," + RING));
      assertThat(
              client
                  .matrix("ring", List.of(at(0, 0)), List.of(at(3, 0), at(1, 1)))
                  .get()
                  .getCosts())
          .containsExactly(Arrays.asList(3.0, null));
      assertThatThrownBy(client.matrix("ring", nCopies(1_000, at(0, 0)), List.of(at(3, 0)))::get)
          .hasMessageContainingAll("dead letter", "--limit request-bytes");

      unused = client.sendMap("field", field());
      List<Place> diagonal = IntStream.range(0, SIDE / 2).mapToObj(i -> at(2 * i, 2 * i)).toList();
      CompletableFuture<QueryAnswer> large =
          client.query(
              Query.newBuilder()
                  .setId("large")
                  .setTag("blue")
                  .setMap("field")
                  .setSources(diagonal)
                  .setTargets(diagonal)
                  .build());
      site.waitUntil(() -> hasOpenQuery(first));
      first.close();
      assertThat(large).isNotDone();
      site.start(folder);

      assertThat(large.get(3, TimeUnit.MINUTES).getCosts().get(0).get(100))
          .isCloseTo(200 * Math.sqrt(2), within(1e-3));
      site.first(QueryAnswer.class, answer -> "large".equals(answer.getRequest()));
      assertThat(site.received)
          .filteredOn(each -> "large".equals(each.record().key()))
          .singleElement()
          .matches(
              each ->
                  new String(each.record().headers().lastHeader("tag").value(), UTF_8)
                      .equals("blue"));
      assertTheCommandsCarryQueries(site.cluster);
    }
  }

  private void assertTheCommandsCarryQueries(Cluster cluster) throws Exception {
    Path events =
        Files.writeString(
            folder.resolve("reach.jsonl"),
            """
        {"type":"query","map":"ring","sources":[{"x":0,"y":0}],"within":1}
        """);
    assertThat(Cli.runAt(cluster, "send", events).status()).isZero();
    assertThat(Cli.runAt(cluster, "tail", "--from-beginning", "--count=6").out())
        .contains("\"reach\":{\"count\":3");
    assertThat(Cli.runAt(cluster, "dead-letters", "--topic=queries").out())
        .contains("NEW", "the query takes");

    Path recording = folder.resolve("run.avro");
    assertThat(Cli.runAt(cluster, "record", "-o", recording).status()).isZero();
    assertThat(Cli.run("replay", recording, "--verify").out())
        .startsWith("No difference: 3 answers");
  }

  /** Every other row is slow, so that each column of a matrix takes a table of the slower kind. */
  private static MapDefinition field() {
    List<String> rows =
        IntStream.range(0, SIDE)
            .mapToObj(
                y ->
                    IntStream.range(0, SIDE)
                        .mapToObj(x -> x == y || y % 2 == 0 ? "." : "2")
                        .collect(Collectors.joining()))
            .toList();
    return MapDefinition.newBuilder().setGrid(Grid.newBuilder().setRows(rows).build()).build();
  }

  private static boolean hasOpenQuery(WayfieldService instance) {
    var open = new AtomicBoolean();
    ServiceInternals.forEachPlanner(
        instance,
        planner ->
            open.compareAndSet(
                false, planner.stats().openQueries() > 0 && planner.map("field") != null));
    return open.get();
  }
}
