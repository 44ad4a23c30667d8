package dev.wayfield.tools.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.wayfield.client.Cluster;
import dev.wayfield.events.Cause;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.kafka.KafkaFutures;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The stream of answers on a real broker. No service runs: the tests write the answers, and so know
 * them.
 */
class AnswerStreamIT {
  private static final int PARTITIONS = 3;

  private static Cluster cluster;
  private static Admin admin;
  private static Producer<String, byte[]> producer;
  private static Serializer<NextStep> steps;
  private static Viewer one;
  private static Viewer other;

  @BeforeAll
  static void start() throws IOException {
    cluster = SharedCluster.withFreshPrefix();
    admin = Admin.create(cluster.adminSettings());
    createTopics(cluster);
    Map<String, Object> settings = cluster.producerSettings();
    settings.put("transactional.id", cluster.topics().prefixed("test"));
    settings.put("metadata.max.age.ms", 200);
    producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
    producer.initTransactions();
    steps = cluster.serde(NextStep.class).serializer();
    one = serve(cluster);
    other = serve(cluster);
  }

  @AfterAll
  static void stop() {
    one.close();
    other.close();
    producer.close();
    admin.close();
  }

  @Test
  void readersThatBreakOffAndChangeServersGetEveryCommittedAnswerOnceAndInOrder() throws Exception {
    int agents = 6;
    int rounds = 40;
    int burst = 5;
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<Map<String, List<Long>>>> readers = new ArrayList<>();
    for (int seed = 0; seed < 4; seed++) {
      // The odd ones want each answer of two agents twice over.
      String query = seed % 2 == 0 ? "tag=mixed" : "tag=mixed&agent=m0&agent=m1";
      var first = new EventSourceClient(one, query);
      var random = new Random(seed);
      readers.add(
          threads.submit(() -> readFitfully(first, query, agents * rounds * burst, random)));
    }

    for (int round = 0; round < rounds; round++) {
      if (round % 8 == 3) {
        producer.beginTransaction();
        send("m0", "mixed", -1, 0);
        producer.flush();
        producer.abortTransaction();
      }
      producer.beginTransaction();
      for (int i = 0; i < agents * burst; i++) {
        send("m" + i % agents, "mixed", round * burst + i / agents, 0);
        send("stranger" + i, "another", -2, 0);
      }
      producer.commitTransaction();
    }

    for (var reader : readers) {
      assertThat(reader.get(2, TimeUnit.MINUTES))
          .hasSize(agents)
          .allSatisfy((agent, seen) -> assertThat(seen).as(agent).isEqualTo(count(rounds * burst)));
    }
    threads.shutdown();
  }

  private static Map<String, List<Long>> readFitfully(
      EventSourceClient first, String query, int answers, Random random) throws IOException {
    Map<String, List<Long>> seen = new HashMap<>();
    EventSourceClient stream = first;
    for (int i = 0; i < answers; i++) {
      JsonNode answer = stream.nextAnswer();
      seen.computeIfAbsent(answer.get("agent").asText(), agent -> new ArrayList<>())
          .add(answer.get("seq").asLong());
      if (random.nextInt(80) == 0) {
        stream.close();
        stream =
            EventSourceClient.resume(random.nextBoolean() ? one : other, query, stream.lastId());
      }
    }
    stream.close();
    return seen;
  }

  @Test
  void aStreamEndsWithItsServerAndGoesOnAfterARestart() throws IOException {
    Viewer stopping = serve(cluster);
    String id;
    try (var stream = new EventSourceClient(stopping, "agent=restart")) {
      commit("restart", 0, 1, 0);
      assertThat(seqs(stream, 1)).containsExactly(0L);
      stopping.close();
      assertThat(stream.nextNews().data().get("error").asText()).contains("stopping");
      assertThat(stream.next()).isNull();
      id = stream.lastId();
    }
    commit("restart", 1, 3, 0);

    try (Viewer restarted = serve(cluster);
        var byHeader = EventSourceClient.resume(restarted, "agent=restart&from=earliest", id);
        var byParameter = new EventSourceClient(restarted, "agent=restart&from=" + id);
        var fromTheStart = new EventSourceClient(restarted, "agent=restart&from=earliest");
        var fromNow = new EventSourceClient(restarted, "agent=restart")) {
      commit("restart", 3, 4, 0);
      assertThat(seqs(byHeader, 3)).containsExactly(1L, 2L, 3L);
      assertThat(seqs(byParameter, 3)).containsExactly(1L, 2L, 3L);
      assertThat(seqs(fromTheStart, 4)).containsExactly(0L, 1L, 2L, 3L);
      assertThat(seqs(fromNow, 1)).containsExactly(3L);
    }
  }

  /** The answers are 16 MB, which is several times what a socket's buffers take. */
  @Test
  void aReaderThatStallsHoldsUpNobodyAndItsAnswersStayInKafka() throws IOException {
    int answers = 400;
    try (var resumes = new EventSourceClient(one, "agent=stall");
        var tooLate = new EventSourceClient(one, "agent=stall");
        var prompt = new EventSourceClient(one, "agent=stall")) {
      commit("stall", 0, answers, 40_000);
      assertThat(seqs(prompt, answers)).isEqualTo(count(answers));
      assertThat(seqs(resumes, answers)).isEqualTo(count(answers));

      // If the server had kept them for the last reader, it would not miss them now.
      deleteAllSteps();
      long got = 0;
      EventSourceClient.Event event = tooLate.nextNews();
      for (; event.name().equals("message"); event = tooLate.nextNews()) {
        assertThat(event.data().get("seq").asLong()).isEqualTo(got++);
      }
      assertThat(got).isLessThan(answers);
      assertThat(event.data().get("error").asText()).contains("no longer in", "next-steps");
      assertThat(tooLate.next()).isNull();

      var api = new ApiClient(other);
      assertThat(api.get("/api/answers?agent=stall", "Last-Event-ID", tooLate.lastId()).status())
          .isEqualTo(410);
      // A stream that does not carry that topic has lost nothing.
      EventSourceClient.resume(other, "agent=stall&type=full-path", tooLate.lastId()).close();
      commit("stall", answers, answers + 1, 0);
      assertThat(seqs(prompt, 1)).containsExactly((long) answers);
    }
  }

  @Test
  void aRecordThatCannotBeReadIsReportedAndPassed() throws IOException {
    try (var stream = new EventSourceClient(one, "agent=junk")) {
      producer.beginTransaction();
      var unused =
          producer.send(new ProducerRecord<>(cluster.topics().nextSteps(), "junk", new byte[] {7}));
      send("junk", "junk", 0, 0);
      producer.commitTransaction();

      assertThat(stream.nextNews().data().get("error").asText()).contains("cannot be read");
      assertThat(seqs(stream, 1)).containsExactly(0L);
    }
  }

  @Test
  void aPositionHoldsWhenPartitionsAreAddedButNotOnOtherTopics() throws IOException {
    Cluster second = SharedCluster.withFreshPrefix();
    try (Viewer server = serve(second);
        var foreign = new EventSourceClient(one, "agent=grown")) {
      var api = new ApiClient(server);
      assertThat(api.get("/api/answers?agent=grown").error()).contains("has no topic");
      // An EventSource would give up on a 503.
      ApiClient.Response retry =
          api.get("/api/answers?agent=grown", "Last-Event-ID", foreign.lastId());
      assertThat(retry.status()).isEqualTo(200);
      assertThat(retry.json().asText()).contains("event: fault", "id: " + foreign.lastId());

      createTopics(second);
      assertThat(api.get("/api/answers?agent=grown&from=" + foreign.lastId()).status())
          .isEqualTo(410);

      String topic = second.topics().nextSteps();
      try (var before = new EventSourceClient(server, "agent=grown")) {
        KafkaFutures.await(
            admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(PARTITIONS + 1))).all());
        producer.beginTransaction();
        var unused =
            producer.send(
                new ProducerRecord<>(
                    topic,
                    PARTITIONS,
                    "grown",
                    steps.serialize(topic, step("grown", "grown", 5, 0))));
        producer.commitTransaction();
        try (var after = EventSourceClient.resume(server, "agent=grown", before.lastId())) {
          assertThat(seqs(after, 1)).containsExactly(5L);
        }
        assertThat(before.nextNews().data().get("error").asText()).contains("resume");
      }
    }
  }

  @Test
  void namesWhatIsWrongWithACall() throws IOException {
    var api = new ApiClient(one);
    assertThat(api.get("/api/answers").error()).contains("'agent' or the 'tag'");
    assertThat(api.get("/api/answers?agent=a&type=query-answer").error())
        .contains("next-step, full-path, dead-letter");
    try (var stream = new EventSourceClient(one, "agent=a")) {
      String id = stream.lastId();
      for (String wrong :
          List.of("17", "latest", "", id.substring(0, id.length() - 2), id + "AAAA")) {
        assertThat(api.get("/api/answers?agent=a&from=" + wrong).status()).as(wrong).isEqualTo(400);
      }
    }
  }

  private static Viewer serve(Cluster deployment) throws IOException {
    return Viewer.live(TestHttpSettings.loopback(0), deployment, InstanceStatus.NONE);
  }

  private static void createTopics(Cluster deployment) {
    Set<String> names = EventTopic.outputs(deployment.topics().prefix()).keySet();
    KafkaFutures.await(
        admin
            .createTopics(
                names.stream()
                    .map(name -> new NewTopic(name, Optional.of(PARTITIONS), Optional.empty()))
                    .toList())
            .all());
    await()
        .ignoreExceptions()
        .until(() -> admin.describeTopics(names).allTopicNames().get() != null);
  }

  private static void deleteAllSteps() {
    KafkaFutures.await(
        admin
            .deleteRecords(
                IntStream.range(0, PARTITIONS)
                    .boxed()
                    .collect(
                        Collectors.toMap(
                            i -> new TopicPartition(cluster.topics().nextSteps(), i),
                            i -> RecordsToDelete.beforeOffset(-1))))
            .all());
  }

  /** Returns once readers can see them: a commit is acknowledged before its markers are written. */
  private static void commit(String agent, int firstSeq, int endSeq, int padding) {
    producer.beginTransaction();
    Future<RecordMetadata> last = null;
    for (int seq = firstSeq; seq < endSeq; seq++) {
      last = send(agent, agent, seq, padding);
    }
    producer.commitTransaction();
    RecordMetadata written = KafkaFutures.await(last);
    var partition = new TopicPartition(written.topic(), written.partition());
    var committed = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
    await()
        .pollDelay(Duration.ZERO)
        .until(
            () ->
                admin
                        .listOffsets(Map.of(partition, OffsetSpec.latest()), committed)
                        .partitionResult(partition)
                        .get()
                        .offset()
                    > written.offset());
  }

  @CanIgnoreReturnValue
  private static Future<RecordMetadata> send(String agent, String tag, long seq, int padding) {
    String topic = cluster.topics().nextSteps();
    var record =
        new ProducerRecord<>(topic, agent, steps.serialize(topic, step(agent, tag, seq, padding)));
    record.headers().add("tag", tag.getBytes(UTF_8));
    return producer.send(record);
  }

  private static NextStep step(String agent, String tag, long seq, int padding) {
    return NextStep.newBuilder()
        .setAgent(agent)
        .setTag(tag)
        .setSeq(seq)
        .setMessage("x".repeat(padding))
        .setStatus(Status.OK)
        .setSource(Source.NONE)
        .setCause(Cause.REQUEST)
        .build();
  }

  private static List<Long> seqs(EventSourceClient stream, int answers) throws IOException {
    List<Long> seqs = new ArrayList<>();
    while (seqs.size() < answers) {
      seqs.add(stream.nextAnswer().get("seq").asLong());
    }
    return seqs;
  }

  private static List<Long> count(int end) {
    return LongStream.range(0, end).boxed().toList();
  }
}
