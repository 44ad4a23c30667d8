package dev.wayfield.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.faults.Servers.Instance;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.upgrade.Fixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * A deployment of an earlier release is upgraded under load, by the changelog's steps. Maven runs
 * this only if {@code -Dupgrade.from} names that release's {@code bin/wayfield}. A failure leaves
 * the processes' logs in the folder.
 */
class LiveUpgradeIT {
  private static final int INSTANCES = 2;
  private static final int PARKED_TRIPS = 2_000;
  private static final int WAITING_REQUESTS = 20;
  private static final int TRIPS_IN_EACH_PHASE = 5;
  private static final int STOP_MS = 3_000;

  private final Path release =
      Path.of(requireNonNull(System.getProperty("upgrade.from"), "set -Dupgrade.from"));

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void nothingIsLostDoubledOrWrong() throws Exception {
    String version = releasedVersion();
    Path schemas = Fixture.of(version).schemas();
    System.out.printf("From %s, logs in %s%n", version, folder);
    List<String> settings = List.of("acceptable.recovery.lag=" + Integer.MAX_VALUE);
    try (var launcher = new Launcher(folder, 512);
        var servers = new Servers(folder, launcher, 1, settings);
        var service = new LoadedService(servers, folder.resolve("run.avro"))) {
      servers.brokers.startEmpty();
      service.waitUntil("the broker is ready", servers::brokersAreReady);
      for (int instance = 0; instance < INSTANCES; instance++) {
        servers.startReleasedInstance(release);
      }
      service.startLoad(
          () -> new LoadThread(servers.cluster, new Random(1), PARKED_TRIPS, schemas));
      awaitMoreTrips(service);
      LoadThread traffic = service.traffic();
      System.out.println("Before the stop: " + traffic.summary());

      upgradeService(service);
      long upgraded = System.currentTimeMillis();
      System.out.printf("Answers paused %,d ms%n", traffic.query(AnswerChecker::takeLongestWaitMs));
      awaitMoreTrips(service);

      traffic.upgradeClients();
      service.awaitFleetMoving();
      awaitMoreTrips(service);
      System.out.println(service.finish(file -> assertHoldsEveryAnswer(file, service)));
      LoadedService.assertVerifies(service.record("--from=" + upgraded));
    }
  }

  private String releasedVersion() throws IOException {
    Process process = new ProcessBuilder(release.toString(), "--version").start();
    return new String(process.getInputStream().readAllBytes(), UTF_8)
        .replace("Wayfield", "")
        .strip();
  }

  /** A closure and some waiting requests are left in the old state, and end in the new. */
  private static void upgradeService(LoadedService service) throws Exception {
    Servers servers = service.servers;
    LoadThread traffic = service.traffic();
    List<Path> states = servers.instances.stream().map(Instance::state).toList();
    traffic.withLoad(LoadScript::sendLastingClosure);
    traffic.withLoad(load -> load.sendRequestsWithoutStart(WAITING_REQUESTS));
    service.awaitInputRead();
    while (!servers.instances.isEmpty()) {
      servers.instances.remove(0).child().terminate();
    }
    traffic.withLoad(LoadScript::sendMissingPositions);
    Thread.sleep(STOP_MS);
    for (Path state : states) {
      servers.startInstance(state);
    }
    service.awaitRecovery();
    traffic.withLoad(LoadScript::endLastingClosure);
  }

  /** A walker sets off on a new trip only when it has arrived. */
  private static void awaitMoreTrips(LoadedService service) {
    long trips = service.traffic().query(checker -> checker.requests(SentRequest.Kind.TRIP));
    service.waitFor(
        "more trips have arrived",
        checker -> checker.requests(SentRequest.Kind.TRIP) >= trips + TRIPS_IN_EACH_PHASE);
  }

  /** It need not verify, since its two parts come from different revisions. */
  private static void assertHoldsEveryAnswer(Path file, LoadedService service) {
    long answers = 0;
    try (var recording = Recording.open(file)) {
      for (RecordedStep step : recording.steps()) {
        answers +=
            step.getNextSteps().stream().filter(next -> !next.getGrant()).count()
                + step.getFullPaths().size()
                + step.getQueryAnswers().size();
      }
      assertThat(recording.damage()).isNull();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    assertThat(answers)
        .as("the recorded answers")
        .isEqualTo(service.traffic().query(AnswerChecker::answers));
    Cli.Result explained = Cli.run("explain", file, "--agent", "walker-0");
    assertThat(explained.out()).as(explained.err()).contains("ARRIVED");
    Cli.Result replayed = Cli.run("replay", file);
    assertThat(replayed.status()).as(replayed.err()).isZero();
  }
}
