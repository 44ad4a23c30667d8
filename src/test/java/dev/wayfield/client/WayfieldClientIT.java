package dev.wayfield.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Moves;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.tools.mirror.MapMirror;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
class WayfieldClientIT {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @RegisterExtension static final RunningService SERVICE = new RunningService();
  private static WayfieldClient client;

  @BeforeAll
  static void connect() throws Exception {
    client = WayfieldClient.connect(SERVICE.cluster());
    client.sendMap("lane", grid(List.of("......"), List.of())).get();
  }

  @AfterAll
  static void close() {
    client.close();
  }

  private static MapDefinition grid(List<String> rows, List<Double> factors) {
    return MapDefinition.newBuilder().setGrid(new Grid(rows, Moves.OCTILE, factors, null)).build();
  }

  private static Place at(double x, double y) {
    return Places.at(x, y);
  }

  private static RouteRequest.Builder alongTheLane(String agent) {
    return RouteRequest.newBuilder()
        .setAgent(agent)
        .setMap("lane")
        .setFrom(at(0, 0))
        .setTo(at(5, 0));
  }

  @Test
  void aMapOfSeveralRecordsArrivesWholeAndTheNextRequestSeesIt() throws Exception {
    int side = 700;
    // Random doubles hardly compress, so this takes several parts.
    List<Double> factors =
        new Random(1).doubles((long) side * side, 1.9951, 2.0049).boxed().toList();
    var status =
        client.sendMap("large", grid(Collections.nCopies(side, ".".repeat(side)), factors));
    FullPath route = client.route("r1", "large", at(0, side - 1), at(side - 1, side - 1)).get();
    assertThat(route.getCost()).isEqualTo(2.0 * (side - 1));
    assertThat(route.getMapVersion()).isEqualTo(status.get().getVersion());
    assertThat(
            MapMirror.read(SERVICE.cluster()).describe("large").getDefine().getGrid().getFactors())
        .isEqualTo(factors);
  }

  @Test
  void changesWithOneIdEachGetTheirOwnStatus() throws Exception {
    Edit lift = EventJson.parse("{\"op\":\"LIFT\",\"name\":\"none\"}", Edit.class);
    var refused =
        client.sendChange(
            MapChange.newBuilder()
                .setMap("lane")
                .setId("same")
                .setEdits(List.of(lift))
                .setRemove(true)
                .build());
    var accepted =
        client.sendChange(
            MapChange.newBuilder().setMap("lane").setId("same").setEdits(List.of(lift)).build());
    assertThat(List.of(refused.get(), accepted.get()))
        .extracting(MapStatus::getAccepted)
        .containsExactly(false, true);
  }

  @Test
  void aReplacedTripEndsAndCancellingItLateLeavesItsSuccessor() throws Exception {
    List<NextStep> steps = new CopyOnWriteArrayList<>();
    Trip first = client.follow(alongTheLane("r2").build(), step -> {});
    Trip second = client.follow(alongTheLane("r2").build(), steps::add);
    first.cancel();
    assertThat(first.ended().get()).isEqualTo(Status.CANCELLED);
    await().atMost(PATIENCE).until(() -> steps.size() == 1);
    client.sendPosition("r2", "lane", at(1, 0));
    await().atMost(PATIENCE).until(() -> steps.size() == 2);
    second.cancel();
    assertThat(second.ended().get()).isEqualTo(Status.CANCELLED);
    assertThat(steps).extracting(NextStep::getCost).containsExactly(5.0, 4.0, null);
    assertThat(steps).extracting(NextStep::getRequest).containsOnly(second.requestId());
  }

  @Test
  void aListenerHearsOtherClientsAndCannotBreakItsOwn() throws Exception {
    List<String> agents = new CopyOnWriteArrayList<>();
    try (var other = WayfieldClient.connect(SERVICE.cluster())) {
      other.addListener(
          step -> {
            agents.add(step.getAgent());
            throw new IllegalStateException("a fault that this test provokes");
          });
      assertThat(client.nextStep(alongTheLane("r3").build()).get().getNext()).isEqualTo(at(1, 0));
      await().atMost(PATIENCE).until(() -> agents.contains("r3"));
      assertThat(other.route(alongTheLane("r4").build()).get().getPath()).hasSize(6);
    }
  }

  @Test
  void aListenerHearsEveryKindOfAnswerUntilItIsRemoved() throws Exception {
    var removed = new Transcript();
    var kept = new Transcript();
    try (var other = WayfieldClient.connect(SERVICE.cluster())) {
      // Listeners are told in this order, so the first has heard all that the second has.
      other.addListener(removed);
      other.addListener(kept);
      other.sendMap("yard", grid(List.of(".."), List.of())).get();
      other.route(alongTheLane("r8").build()).get();
      other.sendPosition(Positions.of("r8", "lane", at(0, 0), Long.MAX_VALUE, false));
      await().atMost(PATIENCE).until(() -> kept.heard.contains("dead letter of r8"));
      assertThat(removed.heard).contains("status of yard", "path of r8", "dead letter of r8");

      other.removeListener(removed);
      other.nextStep(alongTheLane("r8").build()).get();
      assertThat(kept.heard).contains("step of r8");
      assertThat(removed.heard).doesNotContain("step of r8");
    }
  }

  private static final class Transcript implements AnswerListener {
    final List<String> heard = new CopyOnWriteArrayList<>();

    @Override
    public void onNextStep(NextStep step) {
      heard.add("step of " + step.getAgent());
    }

    @Override
    public void onFullPath(FullPath path) {
      heard.add("path of " + path.getAgent());
    }

    @Override
    public void onMapStatus(MapStatus status) {
      heard.add("status of " + status.getMap());
    }

    @Override
    public void onDeadLetter(DeadLetter letter) {
      heard.add("dead letter of " + UTF_8.decode(letter.getKey().duplicate()));
    }
  }

  @Test
  void aTripOutlivesItsClientAndAnotherMayCancelIt() throws Exception {
    var trip = new Transcript();
    try (var starter = WayfieldClient.connect(SERVICE.cluster())) {
      starter.follow(alongTheLane("r9").setId("outliving").build(), trip);
      await().atMost(PATIENCE).until(() -> trip.heard.size() == 2);
    }
    assertThat(trip.heard).containsExactlyInAnyOrder("step of r9", "path of r9");

    List<NextStep> steps = new CopyOnWriteArrayList<>();
    try (var other = WayfieldClient.connect(SERVICE.cluster())) {
      other.addListener(steps::add);
      other.cancelTrip("r9");
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(steps)
                      .extracting(NextStep::getRequest, NextStep::getStatus)
                      .contains(tuple("outliving", Status.CANCELLED)));
    }
  }

  @Test
  void flushReportsALostPositionOnce() {
    client.sendPosition("r10", "m".repeat(2 << 20), at(0, 0));
    assertThatThrownBy(client::flush).hasRootCauseInstanceOf(RecordTooLargeException.class);
    assertThatNoException().isThrownBy(client::flush);
  }

  @Test
  void whatCanGetNoAnswerFailsAndDoesNotHang() {
    assertThatThrownBy(() -> client.route(alongTheLane("").build()))
        .hasMessageContaining("no agent");
    assertThatThrownBy(
            () -> client.route(alongTheLane("r5").setTag("x".repeat(2 << 20)).build()).get())
        .hasRootCauseInstanceOf(RecordTooLargeException.class);
    assertThatThrownBy(
            () -> client.route(alongTheLane("r5").setTag("x".repeat(900_000)).build()).get())
        .hasMessageContaining("dead letter");

    var other = WayfieldClient.connect(SERVICE.cluster());
    RouteRequest waiting = alongTheLane("r6").setId("q").setFrom(null).build();
    var answer = other.route(waiting);
    assertThatThrownBy(() -> other.route(waiting))
        .hasMessageContaining("open request with the id q");
    other.close();
    assertThatThrownBy(answer::get).hasMessageContaining("closed");
    assertThatNoException().isThrownBy(other::close);
  }

  @Test
  void takesAnySerdesAndJoinsNoGroup() throws Exception {
    var serdes =
        new EventSerdes() {
          @Override
          public <T extends EventRecord> Serde<T> forType(Class<T> type) {
            return SERVICE.cluster().serde(type);
          }
        };
    Cluster cluster =
        SERVICE
            .cluster()
            .withSettings(Map.of("schema.registry.url", "unused", "group.id", "unwanted"))
            .withSerdes(serdes);
    try (var other = WayfieldClient.connect(cluster);
        var admin = Admin.create(cluster.adminSettings())) {
      assertThat(other.route(alongTheLane("r7").build()).get().getCost()).isEqualTo(5.0);
      assertThat(admin.listGroups().all().get())
          .extracting(GroupListing::groupId)
          .contains(cluster.serviceGroup())
          .doesNotContain("unwanted");
    }
  }
}
