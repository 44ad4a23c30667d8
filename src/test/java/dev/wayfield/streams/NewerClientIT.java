package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.client.EventSerdes;
import dev.wayfield.client.Topics;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.kafka.registry.OtherWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Records from a later release, whose schemas have marked fields that this one lacks. */
@Timeout(180)
class NewerClientIT {
  private static final String ONE_OFF =
      "'agent':'a','id':'%s','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0}";
  private static final String OURS = "{'name':'level','type':'int','default':0,'wayfield':true}";
  private static final String THEIRS = "{'name':'battery','type':'int','default':0}";

  private static TestDeployment site;
  private static Topics topics;

  @BeforeAll
  static void start(@TempDir Path state) {
    site = new TestDeployment(ServiceOptions.DEFAULTS.withPartitions(1));
    topics = site.cluster.topics();
    site.start(state);
    site.apply(change("'map':'m'," + RING));
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void aRequestThatSetsANewerFieldIsNotAnsweredAsIfItHadNot() throws Exception {
    long offset =
        send(
            topics.routeRequests(),
            request(ONE_OFF, "set"),
            "Place",
            OURS,
            record -> inner(record, "to").put("level", 2));
    send(topics.routeRequests(), request(ONE_OFF, "default"), "Place", OURS, record -> {});
    send(
        topics.routeRequests(),
        request(ONE_OFF, "own"),
        "Place",
        THEIRS,
        record -> inner(record, "to").put("battery", 80));

    assertThat(site.path("default", 1).getCost()).isEqualTo(3);
    assertThat(site.path("own", 1).getCost()).isEqualTo(3);
    assertThat(site.seen(FullPath.class, path -> "set".equals(path.getRequest()))).isEmpty();
    assertThat(
            site.first(
                    DeadLetter.class,
                    letter ->
                        letter.getTopic().equals(topics.routeRequests())
                            && letter.getOffset() == offset)
                .getReason())
        .isEqualTo(
            "the RouteRequest sets 'to.level', a field of a later release; upgrade the service");
  }

  @Test
  void aChangeInPartsIsRefused() throws Exception {
    MapChange change =
        change("'map':'m','edits':[{'op':'BLOCK','name':'x','area':{'places':[{'x':1,'y':0}]}}]");
    byte[] whole =
        OtherWriter.write(
            site.cluster,
            topics.mapChanges(),
            OtherWriter.withField(change, "Area", OURS),
            change,
            record ->
                inner((GenericRecord) ((List<?>) record.get("edits")).get(0), "area")
                    .put("level", 2));
    for (Part part : ByteParts.cut(Gzip.pack(whole), 16)) {
      site.send(MapChange.newBuilder().setMap("m").setId("parts").setPart(part).build());
    }

    MapStatus status = site.first(MapStatus.class, any -> "parts".equals(any.getChange()));
    assertThat(status.getAccepted()).isFalse();
    assertThat(status.getMessage()).contains("'edits.area.level'", "upgrade the service");
  }

  @Test
  void theJavaClientOfALaterReleaseLearnsWhyItsChangeFailed() {
    try (var client = WayfieldClient.connect(site.cluster.withSerdes(new LaterRelease()))) {
      assertThatThrownBy(client.sendChange(change("'map':'other'," + RING))::join)
          .cause()
          .hasMessageContainingAll("dead letter", "'level'", "upgrade the service");
    }
  }

  @Test
  void aClientReadsTheAnswersOfALaterService() throws Exception {
    var status = MapStatus.newBuilder().setMap("later").setVersion(7).setAccepted(true).build();
    send(topics.mapStatus(), status, "MapStatus", OURS, record -> record.put("level", 2));

    assertThat(site.first(MapStatus.class, any -> any.getMap().equals("later"))).isEqualTo(status);
  }

  private static long send(
      String topic,
      EventRecord event,
      String recordName,
      String field,
      Consumer<GenericRecord> edit)
      throws Exception {
    Schema schema = OtherWriter.withField(event, recordName, field);
    return site.sendRaw(
            new ProducerRecord<>(
                topic, OtherWriter.write(site.cluster, topic, schema, event, edit)))
        .offset();
  }

  private static GenericRecord inner(GenericRecord record, String field) {
    return (GenericRecord) record.get(field);
  }

  /** Sets a newer field in all that it writes. */
  private static final class LaterRelease implements EventSerdes {
    @Override
    public <T extends EventRecord> Serde<T> forType(Class<T> type) {
      return Serdes.serdeFrom(
          (topic, event) -> {
            try {
              Schema schema = OtherWriter.withField(event, type.getSimpleName(), OURS);
              return OtherWriter.write(
                  site.cluster, topic, schema, event, record -> record.put("level", 2));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          },
          site.cluster.serde(type).deserializer());
    }
  }
}
