package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Topics;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.events.RecordHeader;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.streams.metrics.InstanceCounters;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that Wayfield's own client would never send. */
class OddRecordsIT {
  private static final String ONE_OFF =
      "'agent':'%s','id':'%s','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0}";

  private static TestDeployment site;
  private static Topics topics;
  private static WayfieldService service;

  @BeforeAll
  static void start(@TempDir Path state) {
    site = new TestDeployment(ServiceOptions.DEFAULTS);
    topics = site.cluster.topics();
    service = site.start(state);
    site.apply(change("'map':'m'," + RING));
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void unreadableRecordsAreKeptAsTheyCameAndThoseBehindThemAreAnswered() throws Exception {
    byte[] key = "behind".getBytes(UTF_8);
    byte[] unknownSchema = {0, 0, 1, 0, 0, 2};
    byte[] otherType = bytes(position("a", "m", 0, 0, 1L));
    for (String topic : List.of(topics.routeRequests(), topics.mapChanges())) {
      for (byte[] value : new byte[][] {"{}".getBytes(UTF_8), {}, null, unknownSchema, otherType}) {
        // A fresh record with an unknown schema would first wait for the registry.
        var record =
            new ProducerRecord<>(topic, null, System.currentTimeMillis() - 60_000, key, value);
        record.headers().add("trace", key);
        DeadLetter letter = deadLetterOf(record);
        assertThat(letter.getKey()).isEqualTo(ByteBuffer.wrap(key));
        assertThat(letter.getValue()).isEqualTo(value == null ? null : ByteBuffer.wrap(value));
        assertThat(letter.getHeaders())
            .containsExactly(new RecordHeader("trace", ByteBuffer.wrap(key)));
        assertThat(letter.getReason()).isNotBlank().doesNotContain("Exception");
        assertThat(letter.getTruncated()).isFalse();
      }
    }
    site.send(request(ONE_OFF, "behind", "behind"));
    assertThat(site.path("behind", 1).getCost()).isEqualTo(3);
  }

  @Test
  void aRequestMayWaitForTheVersionOfAnUnreadableChange() throws Exception {
    long offset = deadLetterOf(new ProducerRecord<>(topics.mapChanges(), new byte[3])).getOffset();
    site.send(request(ONE_OFF + ",'minMapVersion':%d", "v", "v", offset + 1));
    assertThat(site.path("v", 1).getStatus()).isEqualTo(Status.OK);
  }

  @Test
  void aChangeThatClaimsAHugeArrayIsADeadLetterAndInPartsARefusal() throws Exception {
    var serializer = site.cluster.serde(MapChange.class).serializer();
    byte[] framed = serializer.serialize(topics.mapChanges(), change("'map':'huge'"));
    // In place of its empty edits, remove, part and profiles: the claim of 2^30 edits.
    byte[] claim =
        ArrayUtils.addAll(
            Arrays.copyOf(framed, framed.length - 4), new byte[] {-128, -128, -128, -128, 8});
    var part = new Part(0, 1, ByteBuffer.wrap(Gzip.pack(claim)));

    assertThat(deadLetterOf(new ProducerRecord<>(topics.mapChanges(), claim)).getReason())
        .contains("malformed");
    site.send(MapChange.newBuilder().setMap("huge").setId("parts").setPart(part).build());
    assertThat(site.first(MapStatus.class, status -> status.getMap().equals("huge")).getMessage())
        .contains("malformed");
  }

  @Test
  void aDeadLetterIsCutToFit() throws Exception {
    byte[] large = new byte[1_048_000];
    var largeHeader = new ProducerRecord<byte[], byte[]>(topics.agentPositions(), new byte[1]);
    largeHeader.headers().add("large", large).add("small", new byte[1]);

    DeadLetter value = deadLetterOf(new ProducerRecord<>(topics.agentPositions(), large));
    DeadLetter key = deadLetterOf(new ProducerRecord<>(topics.agentPositions(), large, null));
    DeadLetter header = deadLetterOf(largeHeader);
    assertThat(List.of(value, key, header)).allMatch(DeadLetter::getTruncated);
    assertThat(value.getValue().remaining()).isEqualTo(1_000_000);
    assertThat(key.getKey().remaining()).isEqualTo(8192);
    assertThat(header.getHeaders()).extracting(RecordHeader::getKey).containsExactly("small");
  }

  @Test
  void aSenselessRequestIsAnsweredAndOneWithNoAgentIsNot() throws Exception {
    RouteRequest notANumber = request(ONE_OFF, "nan", "nan");
    notANumber.getTo().setX(Double.NaN);
    RouteRequest longTag = request(ONE_OFF + ",'tag':'%s'", "tag", "tag", "t".repeat(700_000));
    site.send(notANumber, longTag, request("'agent':'x','id':'no-goal','map':'m'"));
    assertThat(List.of("nan", "tag", "no-goal"))
        .extracting(id -> site.path(id, 1).getStatus())
        .containsOnly(Status.INVALID);

    byte[] noAgent = bytes(request(ONE_OFF, "", "q"));
    assertThat(deadLetterOf(new ProducerRecord<>(topics.routeRequests(), noAgent)).getReason())
        .isEqualTo("the record names no agent");
  }

  @Test
  void aPositionsTimeDefaultsToItsRecordsAndMayBeNeitherStaleNorFarAhead() throws Exception {
    byte[] key = "timed".getBytes(UTF_8);
    byte[] untimed = bytes(position("timed", "m", 1, 0, null));
    long ahead = System.currentTimeMillis() + 3_000_000;
    var early = new ProducerRecord<>(topics.agentPositions(), null, ahead, key, untimed);
    assertThat(deadLetterOf(early).getReason()).contains("over a minute ahead");

    site.sendRaw(new ProducerRecord<>(topics.agentPositions(), null, 2000L, key, untimed));
    site.send(position("timed", "m", 0, 0, 1999L));
    site.waitUntil(() -> service.counters().count(InstanceCounters.Event.STALE_POSITION) == 1);
    site.send(request("'agent':'timed','id':'timed','map':'m','to':{'x':3,'y':0}"));
    assertThat(site.path("timed", 1).getPositionTime()).isEqualTo(2000);
  }

  @Test
  void recordsWithNoKeyOrInAnyPartitionReachTheirAgent() throws Exception {
    for (int partition = 0; partition < 4; partition++) {
      String id = "stray-" + partition;
      byte[] trip =
          bytes(
              request("'agent':'stray','id':'%s','map':'m','to':{'x':3,'y':0},'follow':true", id));
      site.sendRaw(new ProducerRecord<>(topics.routeRequests(), partition, null, trip));
      site.step(id, 1);
      for (int x = 0; x < 3; x++) {
        byte[] position = bytes(position("stray", "m", x, 0, null));
        site.sendRaw(new ProducerRecord<>(topics.agentPositions(), 3 - partition, null, position));
      }
      assertThat(List.of(2, 3, 4))
          .extracting(seq -> site.step(id, seq).getCost())
          .containsExactly(3.0, 2.0, 1.0);
    }
    site.waitUntil(
        () -> site.seen(FullPath.class, path -> path.getStatus() == Status.CANCELLED).size() == 3);
  }

  private static DeadLetter deadLetterOf(ProducerRecord<byte[], byte[]> record) throws Exception {
    RecordMetadata place = site.sendRaw(record);
    return site.first(
        DeadLetter.class,
        letter ->
            letter.getTopic().equals(place.topic())
                && letter.getPartition() == place.partition()
                && letter.getOffset() == place.offset());
  }

  private static byte[] bytes(AgentPosition position) {
    var serializer = site.cluster.serde(AgentPosition.class).serializer();
    return serializer.serialize(topics.agentPositions(), position);
  }

  private static byte[] bytes(RouteRequest request) {
    var serializer = site.cluster.serde(RouteRequest.class).serializer();
    return serializer.serialize(topics.routeRequests(), request);
  }
}
