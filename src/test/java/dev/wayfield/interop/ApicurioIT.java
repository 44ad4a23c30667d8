package dev.wayfield.interop;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static dev.wayfield.engine.JsonEvents.request;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.Program;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service and the client on a registry that others wrote, whose URL has a path. */
class ApicurioIT {
  private static final String ACROSS =
      "'agent':'%s','map':'ring','from':{'x':0,'y':0},'to':{'x':3,'y':0}";

  @AutoClose private static Program registry;
  @AutoClose private static WayfieldService service;
  private static Cluster cluster;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    Path jar = Tools.apicurio();
    registry =
        new Program(
            Program.java("-Dquarkus.http.host=127.0.0.1", "-Dquarkus.http.port=0", "-jar", jar)
                .directory(folder.toFile()));
    String url = registry.awaitOutput("Listening on: (http://[0-9.:]+)\\s") + "/apis/ccompat/v6";
    cluster =
        SharedCluster.withFreshPrefix()
            // Its first answers are slow, while it loads its classes.
            .withSettings(Map.of("schema.registry.url", url, "http.read.timeout.ms", 60_000));
    service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS);
    service.awaitReady();
    try (var client = WayfieldClient.connect(cluster)) {
      client.sendChange(change("'map':'ring'," + RING)).get(2, MINUTES);
      client.sendChange(change("'map':'ring'," + closure("spill", 3_600_000))).get(2, MINUTES);
    }
  }

  @Test
  void theClientRegistersLooksUpOrTakesTheLatestAndNoneMakesANewVersion() throws Exception {
    for (Map<String, Boolean> settings :
        List.of(
            Map.of("auto.register.schemas", true),
            Map.of("auto.register.schemas", false),
            Map.of("auto.register.schemas", false, "use.latest.version", true))) {
      try (var client = WayfieldClient.connect(cluster.withSettings(settings))) {
        RouteRequest request = request(ACROSS + ",'minMapVersion':2", "r1");
        assertThat(client.route(request).get(2, MINUTES).getCost()).as("%s", settings).isEqualTo(7);
      }
    }
    WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS);
    assertThat(Subjects.versionCount(cluster, cluster.topics().routeRequests())).isEqualTo(1);
  }

  @Test
  void anIdOrAGuidThatItDoesNotKnowMakesADeadLetterAndNoWait() throws Exception {
    byte[] unknownId = {0, 0, 1, 0, 0, 2};
    byte[] unknownGuid = new byte[18];
    unknownGuid[0] = 1;
    try (var producer =
        new KafkaProducer<>(
            cluster.producerSettings(), new StringSerializer(), new ByteArraySerializer())) {
      for (byte[] value : List.of(unknownId, unknownGuid)) {
        producer.send(new ProducerRecord<>(cluster.topics().routeRequests(), "odd", value)).get();
      }
    }
    assertThat(Records.await(cluster, cluster.topics().deadLetters(), DeadLetter.class, "odd", 2))
        .extracting(letter -> ((DeadLetter) letter.event()).getReason())
        .allSatisfy(reason -> assertThat(reason).contains("does not know schema"));
  }

  @Test
  void thePythonRobotArrives() throws Exception {
    assertThat(Program.run(ExamplesIT.pythonRobot(cluster))).isEqualTo(ExamplesIT.WALK);
  }
}
