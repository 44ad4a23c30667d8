package dev.wayfield.upgrade;

import static dev.wayfield.upgrade.Transcript.isDirectAnswer;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Status;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.mirror.MapMirror;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Today's service starts on the topics, changelogs and committed offsets of a release that stopped
 * in the middle of its work. Clients went on sending in the meantime.
 */
@ParameterizedClass
@MethodSource("dev.wayfield.upgrade.Fixture#all")
class UpgradeIT {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Fixture fixture;
  private final List<EventRecord> received = new ArrayList<>();
  private Cluster cluster;
  private WayfieldService service;
  private TopicReader reader;

  UpgradeIT(Fixture fixture) {
    this.fixture = fixture;
  }

  @Test
  void allWorkCarriesOn(@TempDir Path folder) throws Exception {
    Transcript resume = Transcript.read(fixture.resume());
    Transcript later = Transcript.read(fixture.later());
    try (var registry = DevelopmentRegistry.start(0, folder.resolve("schemas.json"))) {
      cluster =
          SharedCluster.withFreshPrefix()
              .withSettings(
                  Map.of("schema.registry.url", registry.url(), "state.dir", folder.toString()));
      ClusterDump dump = ClusterDump.read(fixture.dump());
      ClusterLoader.load(dump, cluster);
      if (dump.topics().containsKey(ClusterDump.SNAPSHOTS)) {
        assertThat(MapMirror.read(cluster).names())
            .as("the maps of its snapshot")
            .contains("floor", "field", "tower");
      }
      try (var sender = EventClients.sender(cluster)) {
        resume.inputs().forEach(input -> sender.send(input).join());
        try (var started = WayfieldService.start(cluster, ServiceOptions.DEFAULTS);
            var answers =
                EventClients.reader(
                    cluster,
                    EventTopic.outputs(cluster.topics().prefix()),
                    TopicReader.Start.BEGINNING)) {
          reader = answers;
          service = started;
          awaitUnfinishedWork(resume);
          assertUnfinishedWorkIsAnswered(resume);
          KeptGrants.in(dump).assertKeptBy(received);
          assertThat(queryResults(received))
              .containsExactlyInAnyOrderElementsOf(queryResults(resume.events()));
          assertAnswersAsTheReleaseDid(later, sender);
          assertAnswersAQuery(sender);
        }
      }
    }
    assertThat(changes(received))
        .containsExactlyElementsOf(
            Stream.concat(changes(resume.events()).stream(), changes(later.events()).stream())
                .toList());
    assertThat(received).noneMatch(DeadLetter.class::isInstance);
  }

  private void awaitUnfinishedWork(Transcript resume) {
    // One more status is that of the timer, whose time passed during the stop.
    waitUntil(() -> changes(received).size() > changes(resume.events()).size());
    waitUntil(() -> queryResults(received).size() >= queryResults(resume.events()).size());
    waitUntil(() -> ClusterDumper.dump(cluster, 0).isIdle());
    reader.skipBacklog(Long.MAX_VALUE);
    waitUntil(reader::atEnd);
  }

  /**
   * Kafka does not order topics against each other, so the costs on the way may differ from the
   * release's. The requests that are answered, and how each ends up, may not.
   */
  private void assertUnfinishedWorkIsAnswered(Transcript resume) {
    Map<String, List<NextStep>> expected = byRequest(resume.events());
    Map<String, List<NextStep>> actual = byRequest(received);
    assertThat(actual).containsOnlyKeys(expected.keySet());
    expected.forEach(
        (request, released) -> {
          List<NextStep> steps = actual.get(request);
          assertThat(steps)
              .map(Transcript::status)
              .as(request)
              .hasSameElementsAs(released.stream().map(Transcript::status).toList());
          assertThat(firstAnswers(steps))
              .as("requests with the id %s", request)
              .isEqualTo(firstAnswers(released));
          assertThat(steps.get(0).getSeq())
              .as("the first seq of %s", request)
              .isEqualTo(released.get(0).getSeq());
        });
  }

  /** Sends one input at a time, which fixes their order, and compares the direct answers. */
  private void assertAnswersAsTheReleaseDid(Transcript later, EventSender sender) {
    EventRecord input = null;
    int answersBefore = 0;
    for (EventRecord event : later.events()) {
      if (Transcript.isInput(event)) {
        input = event;
        answersBefore = received.size();
        sender.send(input).join();
      } else if (event instanceof MapStatus status) {
        waitUntil(() -> changes(received).containsAll(changes(List.of(status))));
      } else if (event instanceof NextStep released && isDirectAnswer(released)) {
        assertThat(Transcript.statusAndCost(awaitAnswer(released, answersBefore)))
            .as("the answer to %s", input)
            .isEqualTo(Transcript.statusAndCost(released));
      }
    }
  }

  /** The service has made the topics of queries, if the release had none. */
  private void assertAnswersAQuery(EventSender sender) {
    NextStep routed =
        only(NextStep.class, received)
            .filter(step -> step.getStatus() == Status.OK)
            .reduce((one, next) -> next)
            .orElseThrow();
    int before = received.size();
    sender
        .send(
            Query.newBuilder()
                .setMap(routed.getMap())
                .setSources(List.of(routed.getFrom()))
                .setWithin(1e6)
                .build())
        .join();
    Supplier<Stream<QueryAnswer>> answers =
        () -> only(QueryAnswer.class, received.subList(before, received.size()));
    waitUntil(() -> answers.get().findAny().isPresent());
    assertThat(answers.get()).singleElement().matches(answer -> answer.getReach().getCount() > 0);
  }

  private NextStep awaitAnswer(NextStep released, int answersBefore) {
    Supplier<Optional<NextStep>> answer =
        () ->
            only(NextStep.class, received.subList(answersBefore, received.size()))
                .filter(
                    step -> isDirectAnswer(step) && step.getRequest().equals(released.getRequest()))
                .findFirst();
    waitUntil(() -> answer.get().isPresent());
    return answer.get().orElseThrow();
  }

  private void waitUntil(Callable<Boolean> condition) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(1))
        .dontCatchUncaughtExceptions()
        .until(
            () -> {
              if (service.hasFailed()) {
                service.awaitStop();
              }
              reader.poll(Duration.ofMillis(20)).forEach(each -> received.add(each.event()));
              assertThat(only(NextStep.class, received))
                  .filteredOn(step -> step.getStatus() == Status.EXPIRED)
                  .isEmpty();
              return condition.call();
            });
  }

  private static List<String> queryResults(List<EventRecord> events) {
    return only(QueryAnswer.class, events)
        .map(answer -> answer.getRequest() + ": " + Transcript.result(answer))
        .toList();
  }

  private static long firstAnswers(List<NextStep> steps) {
    return steps.stream().filter(step -> step.getSeq() == 1).count();
  }

  private static Map<String, List<NextStep>> byRequest(List<EventRecord> events) {
    return only(NextStep.class, events)
        .filter(step -> step.getRequest() != null)
        .collect(groupingBy(NextStep::getRequest));
  }

  /** Without their versions, since a real expiry takes one more offset for its commit marker. */
  private static List<String> changes(List<EventRecord> events) {
    return only(MapStatus.class, events)
        .map(status -> status.getChange() + (status.getAccepted() ? " accepted" : " refused"))
        .toList();
  }

  private static <T> Stream<T> only(Class<T> type, List<EventRecord> events) {
    return events.stream().filter(type::isInstance).map(type::cast);
  }
}
