package dev.wayfield.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import dev.wayfield.cli.ServerProcess;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.Cause;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.replay.RandomTraffic;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.streams.ServiceInternals;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records two instances on a real broker, of which one is killed at work and started again. */
class RecordIT {
  private static final int PARTITIONS = 4;
  private static final int EVENTS_A_PHASE = 2_500;

  /** About two tables for each planner, among 24 goals. */
  private static final long TABLE_BUDGET = 100_000;

  private final Cluster cluster = SharedCluster.withFreshPrefix();
  private final RandomTraffic traffic =
      new RandomTraffic(1, 48, 40, System.currentTimeMillis() - 3_600_000);

  @TempDir Path folder;

  @Test
  void aRunWithACrashVerifiesWholeAndAsAWindow() throws Exception {
    var options =
        ServiceOptions.DEFAULTS.withPartitions(PARTITIONS).withTableBudgetBytes(TABLE_BUDGET);
    Cluster inFolder = cluster.withSettings(Map.of("state.dir", folder.resolve("one").toString()));
    try (var steady = WayfieldService.start(inFolder, options);
        var admin = Admin.create(cluster.adminSettings());
        var sender = EventClients.sender(cluster);
        var client = WayfieldClient.connect(cluster)) {
      Map<TopicPartition, RecordsToDelete> firstPhase;
      try (var doomed = serve()) {
        awaitShare(steady);
        send(sender);
        awaitAnswers(client);
        firstPhase = journalSoFar(admin);
        send(sender);
        doomed.kill();
      }
      long afterKill = System.currentTimeMillis();
      try (var restarted = serve()) {
        awaitShare(steady);
        var busy = CompletableFuture.runAsync(() -> send(sender));
        List<String> groups = groups(admin);
        assertVerifies(record("busy.avro"));
        assertThat(groups(admin)).isSubsetOf(groups);
        busy.join();
        awaitAnswers(client);

        Path whole = record("whole.avro");
        assertVerifies(whole);
        assertHoldsEveryKindOfTrouble(whole);

        admin.deleteRecords(firstPhase).all().get();
        Path window =
            record("window.avro", "--from", afterKill, "--to", System.currentTimeMillis());
        assertVerifies(window);
        assertThat(steps(window))
            .hasSizeGreaterThan(EVENTS_A_PHASE / 2)
            .allMatch(
                step ->
                    step.getOffset()
                        >= firstPhase.get(journal(step.getPartition())).beforeOffset());
        restarted.terminate();
      }
    }
  }

  private ServerProcess serve() throws IOException {
    return ServerProcess.start(
        folder,
        Cli.on(
            cluster,
            "serve",
            "--http-port",
            0,
            "--state-dir",
            folder.resolve("other"),
            "--table-budget",
            TABLE_BUDGET));
  }

  private static void awaitShare(WayfieldService instance) {
    await()
        .atMost(Duration.ofMinutes(3))
        .until(
            () -> {
              var planners = new AtomicInteger();
              ServiceInternals.forEachPlanner(instance, planner -> planners.incrementAndGet());
              return planners.get() == PARTITIONS / 2;
            });
  }

  /** In small batches, so that the topics' events interleave as they would from a fleet. */
  private void send(EventSender sender) {
    for (int batch = 0; batch < EVENTS_A_PHASE / 25; batch++) {
      traffic.next(25).stream().map(sender::send).toList().forEach(CompletableFuture::join);
    }
  }

  /** Enough agents and goals that some request queues behind all else in each partition. */
  private static void awaitAnswers(WayfieldClient client) {
    IntStream.range(0, 40)
        .mapToObj(x -> Places.at((double) x, 0.0))
        .map(place -> client.route("probe" + place.getX(), RandomTraffic.MAP, place, place))
        .toList()
        .forEach(answer -> answer.orTimeout(3, TimeUnit.MINUTES).join());
  }

  private Path record(String name, Object... span) {
    Path file = folder.resolve(name);
    var result =
        Cli.run(
            (Object[])
                Cli.on(
                    cluster,
                    Stream.concat(Stream.of("record", "-o", file), Stream.of(span)).toArray()));
    assertThat(result.status()).as(result.err()).isZero();
    return file;
  }

  private static void assertVerifies(Path recording) {
    var result = Cli.run("replay", recording, "--verify");
    assertThat(result.out())
        .as(result.err())
        .matches("No difference: \\d+,\\d+ answers .*byte\\.\\s");
    assertThat(result.status()).isZero();
  }

  private static void assertHoldsEveryKindOfTrouble(Path file) throws IOException {
    List<RecordedStep> steps = steps(file);
    assertThat(steps.stream().map(RecordedStep::getPartition).distinct()).hasSize(PARTITIONS);
    assertThat(steps.stream().flatMap(step -> step.getFullPaths().stream()))
        .anyMatch(path -> path.getCause() == Cause.TARGET_MOVED)
        .anyMatch(path -> String.valueOf(path.getChange()).startsWith("expiry:"));
    try (var recording = Recording.open(file)) {
      var replay = new Replay(recording);
      assertThat(replay.steps()).hasSameSizeAs(steps);
      assertThat(replay.planners())
          .as("some table was evicted")
          .anyMatch(planner -> planner.stats().tableBuilds() > 2L * planner.stats().tables());
    }
  }

  private static List<RecordedStep> steps(Path file) throws IOException {
    try (var recording = Recording.open(file)) {
      return StreamSupport.stream(recording.steps().spliterator(), false).toList();
    }
  }

  private Map<TopicPartition, RecordsToDelete> journalSoFar(Admin admin) throws Exception {
    Map<TopicPartition, RecordsToDelete> ends = new HashMap<>();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      TopicPartition journal = journal(partition);
      long end =
          admin
              .listOffsets(Map.of(journal, OffsetSpec.latest()))
              .partitionResult(journal)
              .get()
              .offset();
      // The planner may not have read the very last entries yet.
      ends.put(journal, RecordsToDelete.beforeOffset(end / 2));
    }
    return ends;
  }

  private TopicPartition journal(int partition) {
    return new TopicPartition(cluster.topics().prefixed("journal"), partition);
  }

  private static List<String> groups(Admin admin) throws Exception {
    return admin.listGroups().all().get().stream().map(GroupListing::groupId).toList();
  }
}
