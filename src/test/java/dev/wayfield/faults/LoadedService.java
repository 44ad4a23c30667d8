package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A deployment under the steady load, and the ways to wait for it. Any wrong answer ends a wait.
 */
final class LoadedService implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(6);

  final Servers servers;

  private final Path recording;
  private LoadThread traffic;

  LoadedService(Servers servers, Path recording) {
    this.servers = servers;
    this.recording = recording;
  }

  void startBrokers() throws IOException {
    servers.brokers.startAll();
    waitUntil("the brokers are ready", servers::brokersAreReady);
  }

  /** Waits for the instances, and then makes the load and lets it run. */
  void startLoad(Supplier<LoadThread> load) {
    waitUntil("the instances share the work", servers::instancesShareTheWork);
    traffic = load.get();
    traffic.withLoad(LoadScript::defineMaps);
    // A status is committed together with the change's journal entries, so later requests see it.
    waitFor("the maps are defined", checker -> checker.closures.version() > 0);
    checkEveryParkedTrip();
    traffic.setSending(true);
    waitFor("a closure has expired", checker -> checker.closures.expired() > 0);
  }

  LoadThread traffic() {
    return traffic;
  }

  /**
   * Ends the load, waits for every answer, checks the fleet's holds, and says what the run held.
   *
   * @param onRecorded checks a recording of the whole run
   */
  String finish(Consumer<Path> onRecorded) {
    stopLoad();
    checkEveryParkedTrip();
    onRecorded.accept(record());
    // An answer that was sent twice would have been read by now.
    waitFor("everything is answered", AnswerChecker::isComplete);
    HoldChecker.Tally holds = HoldChecker.check(servers.cluster, FleetLoad.MAP);
    assertThat(holds.steps()).as("the fleet's steps").isPositive();
    assertThat(holds.held()).as("the times that a member was held").isPositive();
    return traffic.summary() + "; " + holds;
  }

  void stopLoad() {
    traffic.setSending(false);
    waitFor("everything is answered", AnswerChecker::isComplete);
  }

  private void checkEveryParkedTrip() {
    traffic.withLoad(LoadScript::sendToEveryParkedTrip);
    waitFor("every parked trip is answered", checker -> checker.parked.unanswered() == 0);
  }

  void awaitInputRead() {
    traffic.producer.flush();
    waitUntil("the input is read", servers.admin().hasReadPresentInput());
  }

  /** Waits until all that was sent has been answered, and every trip and timer has gone on. */
  void awaitRecovery() {
    waitUntil("the instances share the work", servers::instancesShareTheWork);
    long everyWalkerHasReported =
        System.currentTimeMillis() + (long) LoadScript.BEATS_PER_POSITION * LoadScript.BEAT_MS;
    int expired = traffic.query(checker -> checker.closures.expired());
    waitFor(
        "every request, position and query is answered, and a closure has expired",
        checker ->
            System.currentTimeMillis() > everyWalkerHasReported
                && checker.isAnsweredUpTo(everyWalkerHasReported)
                && checker.closures.expired() > expired);
  }

  void awaitFleetMoving() {
    long now = System.currentTimeMillis();
    waitFor("the fleet moves", checker -> checker.fleet.hasMovedSince(now));
  }

  /** Takes the options of {@code wayfield record}, and returns its file. */
  Path record(String... span) {
    List<String> words = new ArrayList<>(List.of("record", "-o", recording.toString()));
    words.add("--bootstrap-server=" + servers.cluster.bootstrapServers());
    words.add("--registry=" + servers.registry.url());
    words.addAll(List.of(span));
    Cli.Result recorded = Cli.run(words.toArray());
    assertThat(recorded.status()).as(recorded.err()).isZero();
    return recording;
  }

  static void assertVerifies(Path recording) {
    Cli.Result replayed = Cli.run("replay", recording, "--verify");
    assertThat(replayed.out()).as(replayed.err()).startsWith("No difference");
  }

  void waitFor(String what, Predicate<AnswerChecker> condition) {
    waitUntil(what, () -> traffic.query(condition::test));
  }

  void waitUntil(String what, Callable<Boolean> condition) {
    await(what)
        .atMost(PATIENCE)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .until(
            () -> {
              servers.assertAlive();
              if (traffic != null) {
                traffic.assertNothingWrong();
              }
              return condition.call();
            });
  }

  @Override
  public void close() throws InterruptedException {
    if (traffic != null) {
      traffic.close();
    }
  }
}
