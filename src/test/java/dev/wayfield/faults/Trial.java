package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import dev.wayfield.faults.Servers.Instance;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.kafka.common.utils.Utils;

/** Deals faults to a deployment under load, and after each waits until it has made up for it. */
final class Trial implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(4);
  private static final int REGISTRY_OUTAGE_MS = 2_000;

  private final Servers servers;
  private final Random random;
  private final Path recording;
  private Traffic traffic;

  Trial(Servers servers, Random random, Path recording) {
    this.servers = servers;
    this.random = random;
    this.recording = recording;
  }

  void start() throws Exception {
    waitUntil("the broker is ready", servers.startBroker()::isReady);
    servers.startInstance();
    waitUntil("the instance has the work", servers::shareTheWork);
    traffic = new Traffic(servers.cluster, new Random(random.nextLong()));
    waitUntil("a closure has expired", () -> traffic.ask(judge -> judge.closures.expired() > 0));
  }

  /** Returns the longest that a request or a position waited for its answer. */
  Duration suffer(Fault fault) throws Exception {
    switch (fault) {
      case LOSS, PAUSE -> scaleTo(2);
      case SCALE -> scaleTo(1);
      default -> {}
    }
    // The seed picks the moment too, as far as a real system lets it.
    Thread.sleep(random.nextInt(300));
    long start = System.currentTimeMillis();
    var unused = traffic.ask(Judge::takeLongestWaitMs);
    strike(fault);
    recover();
    Duration pause = Duration.ofMillis(traffic.ask(Judge::takeLongestWaitMs));
    assertRecordingVerifies("--from=" + start);
    return pause;
  }

  private void strike(Fault fault) throws Exception {
    switch (fault) {
      case KILL -> servers.startInstance(killOne());
      case KILL_TWICE -> {
        servers.startInstance(killOne());
        Thread.sleep(1_000 + random.nextInt(4_000));
        servers.startInstance(kill(servers.instances.size() - 1));
      }
      case WIPE -> {
        Path state = killOne();
        Utils.delete(state.toFile());
        servers.startInstance(state);
      }
      case LOSS -> killOne();
      case PAUSE -> {
        Instance sleeper = servers.instances.remove(anyInstance());
        try (var paused = sleeper.child().pause()) {
          recover();
        }
        servers.instances.add(sleeper);
      }
      case SCALE -> {
        scaleTo(3);
        scaleTo(1);
      }
      case REGISTRY_OUTAGE -> {
        // Schemas are cached, so only a new one makes an instance miss the registry.
        int id = traffic.schemas.registerNewer();
        servers.stopRegistry();
        traffic.schemas.writeWith(id);
        Thread.sleep(REGISTRY_OUTAGE_MS);
        servers.startRegistry();
      }
      case BROKER_RESTART -> {
        servers.broker().terminate();
        waitUntil("the broker is back", servers.startBroker()::isReady);
      }
      case BROKER_KILL -> {
        servers.broker().kill();
        waitUntil("the broker is back", servers.startBroker()::isReady);
      }
    }
  }

  private void scaleTo(int count) throws Exception {
    if (servers.instances.size() == count) {
      return;
    }
    while (servers.instances.size() < count) {
      servers.startInstance();
    }
    while (servers.instances.size() > count) {
      servers.instances.remove(anyInstance()).child().terminate();
    }
    recover();
  }

  private int anyInstance() {
    return random.nextInt(servers.instances.size());
  }

  private Path killOne() {
    return kill(anyInstance());
  }

  /** Returns its state folder. */
  private Path kill(int index) {
    Instance victim = servers.instances.remove(index);
    victim.child().kill();
    return victim.state();
  }

  /** Waits until all that was sent has been answered, and every trip and timer has gone on. */
  private void recover() {
    waitUntil("the instances share the work", servers::shareTheWork);
    long everyWalkerHasReported =
        System.currentTimeMillis() + Load.BEATS_PER_POSITION * Load.BEAT_MS;
    int expired = traffic.ask(judge -> judge.closures.expired());
    waitUntil(
        "every request and position is answered, and a closure has expired",
        () ->
            System.currentTimeMillis() > everyWalkerHasReported
                && traffic.ask(
                    judge ->
                        judge.isAnsweredUpTo(everyWalkerHasReported)
                            && judge.closures.expired() > expired));
  }

  /** Ends the load, sees that nothing is owed, records the whole run, and says what it held. */
  String finish() {
    traffic.stopSending();
    waitUntil("nothing is owed", () -> traffic.ask(Judge::isOwedNothing));
    assertRecordingVerifies();
    waitUntil("nothing is owed", () -> traffic.ask(Judge::isOwedNothing));
    return traffic.summary();
  }

  private void assertRecordingVerifies(String... span) {
    List<String> words = new ArrayList<>(List.of("record", "-o", recording.toString()));
    words.add("--bootstrap-server=" + servers.cluster.bootstrapServers());
    words.add("--registry=" + servers.cluster.settings().get("schema.registry.url"));
    words.addAll(List.of(span));
    Cli.Result recorded = Cli.run(words.toArray());
    assertThat(recorded.status()).as(recorded.err()).isZero();
    Cli.Result replayed = Cli.run("replay", recording, "--verify");
    assertThat(replayed.out()).as(replayed.err()).startsWith("No difference");
  }

  private void waitUntil(String what, Callable<Boolean> condition) {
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
