package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import dev.wayfield.faults.Servers.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Utils;

/** Injects faults into a deployment under load, and after each waits until it has caught up. */
final class FaultInjector implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(6);
  private static final int REGISTRY_OUTAGE_MS = 2_000;
  private static final int BURST_REQUESTS = 1_000;
  private static final int BURST_EDITS = 20_000;
  private static final int WAITING_REQUESTS = 20;
  private static final int POSITION_DELAY_MS = 5_000;

  /** A request waits this long for its agent's position. */
  private static final int REQUEST_WAIT_MS = 30_000;

  private static final Duration OLDEST_RECORD = Duration.ofDays(1);

  private final Servers servers;
  private final Random random;
  private final Path recording;
  private LoadThread traffic;

  FaultInjector(Servers servers, Random random, Path recording) {
    this.servers = servers;
    this.random = random;
    this.recording = recording;
  }

  void start(int parkedTrips) throws Exception {
    startBrokers();
    servers.startInstance();
    waitUntil("the instance has the work", servers::instancesShareTheWork);
    traffic = new LoadThread(servers.cluster, new Random(random.nextLong()), parkedTrips);
    traffic.withLoad(LoadScript::defineMaps);
    // A status is committed together with the change's journal entries, so later requests see it.
    waitFor("the maps are defined", checker -> checker.closures.version() > 0);
    checkEveryParkedTrip();
    traffic.setSending(true);
    waitFor("a closure has expired", checker -> checker.closures.expired() > 0);
  }

  /** Returns the longest that a request, a position or a query waited for its answer. */
  Duration inject(Fault fault) throws Exception {
    switch (fault) {
      case LOSS, PAUSE -> scaleTo(2);
      case SCALE, REGISTRY_LOSS, GROUP_DELETION, LONG_OUTAGE -> scaleTo(1);
      default -> {}
    }
    // The seed picks the moment too, as far as a real system lets it.
    Thread.sleep(random.nextInt(300));
    long start = System.currentTimeMillis();
    var unused = traffic.query(AnswerChecker::takeLongestWaitMs);
    cause(fault);
    awaitRecovery();
    Duration pause = Duration.ofMillis(traffic.query(AnswerChecker::takeLongestWaitMs));
    long recovered = System.currentTimeMillis();
    waitFor("the fleet moves", checker -> checker.fleet.hasMovedSince(recovered));
    assertRecordingVerifies("--from=" + start);
    return pause;
  }

  /** Ends the load, waits for every answer, verifies the whole run, and says what it held. */
  String finish() {
    stopLoad();
    checkEveryParkedTrip();
    assertRecordingVerifies();
    // An answer that was sent twice would have been read by now.
    waitFor("everything is answered", AnswerChecker::isComplete);
    HoldChecker.Tally holds = HoldChecker.check(servers.cluster, FleetLoad.MAP);
    assertThat(holds.steps()).as("the fleet's steps").isPositive();
    assertThat(holds.held()).as("the times that a member was held").isPositive();
    return traffic.summary() + "; " + holds;
  }

  private void cause(Fault fault) throws Exception {
    switch (fault) {
      case KILL -> servers.startInstance(killAnyInstance());
      case KILL_TWICE -> {
        servers.startInstance(killAnyInstance());
        Thread.sleep(1_000 + random.nextInt(4_000));
        servers.startInstance(killInstance(servers.instances.size() - 1));
      }
      case WIPE -> {
        Path state = killAnyInstance();
        Utils.delete(state.toFile());
        servers.startInstance(state);
      }
      case LOSS -> killAnyInstance();
      case PAUSE -> pauseAnyInstance();
      case SCALE -> {
        scaleTo(3);
        scaleTo(1);
      }
      case REGISTRY_OUTAGE -> interruptRegistry();
      case BROKER_RESTART -> {
        servers.brokers.remove(anyBroker()).terminate();
        startBrokers();
      }
      case BROKER_KILL -> {
        servers.brokers.remove(anyBroker()).kill();
        startBrokers();
      }
      case LEADER_KILL ->
          recoverWithout(servers.admin().journalLeader(random.nextInt(Servers.PARTITIONS)));
      case COORDINATOR_KILL -> recoverWithout(servers.admin().groupCoordinator());
      case REGISTRY_LOSS -> loseSchemas();
      case GROUP_DELETION -> deleteGroup();
      case LONG_OUTAGE -> outlastWaitingRequests();
      case CLOCK_SET_BACK -> setClockBack();
      case OLD_TIMESTAMPS -> sendOldRecords();
      case EDIT_BURST -> {
        traffic.withLoad(load -> load.sendEdits(BURST_EDITS));
        waitFor("every edit is accepted", checker -> checker.edits.allAccepted());
      }
    }
  }

  private void pauseAnyInstance() throws Exception {
    Instance instance = servers.instances.remove(anyInstance());
    try (var paused = instance.child().pause()) {
      awaitRecovery();
    }
    servers.instances.add(instance);
  }

  private void interruptRegistry() throws Exception {
    // Schemas are cached, so only a new one makes an instance miss the registry.
    int id = traffic.producer.registerNewRequestSchema();
    servers.registry.close();
    traffic.producer.useRequestSchema(id);
    Thread.sleep(REGISTRY_OUTAGE_MS);
    servers.registry.start();
  }

  private void recoverWithout(int broker) throws IOException {
    servers.brokers.remove(broker).kill();
    awaitRecovery();
    startBrokers();
  }

  /**
   * An unread record of a client would be lost with its schema, so the service first reads them
   * all. It is killed while the planners still work on the burst that these put in the journal.
   */
  private void loseSchemas() throws Exception {
    stopLoad();
    traffic.withLoad(
        load -> {
          load.sendLastingClosure();
          load.sendOneOffRequests(BURST_REQUESTS);
        });
    waitFor("the closure is accepted", checker -> checker.closures.allAccepted());
    awaitInputRead();
    Path state = killAnyInstance();
    JsonNode backup = servers.registry.loseSchemas();
    traffic.producer.forgetSchemaIds();
    servers.startInstance(state);
    traffic.setSending(true);
    traffic.withLoad(LoadScript::endLastingClosure);
    awaitRecovery();
    servers.registry.restore(backup);
  }

  private void deleteGroup() throws Exception {
    Instance instance = servers.instances.remove(0);
    instance.child().terminate();
    waitUntil("the group is deleted", servers.admin()::deleteGroup);
    servers.startInstance(instance.state());
  }

  private void outlastWaitingRequests() throws Exception {
    traffic.withLoad(load -> load.sendRequestsWithoutStart(WAITING_REQUESTS));
    awaitInputRead();
    Path state = killAnyInstance();
    Thread.sleep(POSITION_DELAY_MS);
    traffic.withLoad(LoadScript::sendMissingPositions);
    Thread.sleep(REQUEST_WAIT_MS);
    servers.startInstance(state);
  }

  private void setClockBack() {
    traffic.withLoad(load -> load.walkerWithFaultyClock().setClockBack());
    waitUntil(
        "a position with the wrong time is due an answer",
        () ->
            traffic.queryLoad(
                load ->
                    load.walkerWithFaultyClock().positionsWithWrongTime()
                        > TravellingAgent.DROPPED_AFTER_SET_BACK));
    awaitRecovery();
    traffic.withLoad(load -> load.walkerWithFaultyClock().correctClock());
  }

  private void sendOldRecords() {
    servers.admin().limitRecordAge(OLDEST_RECORD);
    waitUntil(
        "the limit is in force", () -> servers.admin().allBrokersLimitRecordAge(OLDEST_RECORD));
    traffic.producer.setRecordAge(OLDEST_RECORD.multipliedBy(2));
    awaitRecovery();
    traffic.producer.setRecordAge(Duration.ZERO);
  }

  private void startBrokers() throws IOException {
    servers.brokers.startAll();
    waitUntil("the brokers are ready", servers::brokersAreReady);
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
    awaitRecovery();
  }

  private int anyInstance() {
    return random.nextInt(servers.instances.size());
  }

  private int anyBroker() {
    return 1 + random.nextInt(servers.brokers.count());
  }

  private Path killAnyInstance() {
    return killInstance(anyInstance());
  }

  /** Returns its state folder. */
  private Path killInstance(int index) {
    Instance instance = servers.instances.remove(index);
    instance.child().kill();
    return instance.state();
  }

  private void stopLoad() {
    traffic.setSending(false);
    waitFor("everything is answered", AnswerChecker::isComplete);
  }

  private void checkEveryParkedTrip() {
    traffic.withLoad(LoadScript::sendToEveryParkedTrip);
    waitFor("every parked trip is answered", checker -> checker.parked.unanswered() == 0);
  }

  private void awaitInputRead() {
    traffic.producer.flush();
    waitUntil("the input is read", servers.admin().hasReadPresentInput());
  }

  /** Waits until all that was sent has been answered, and every trip and timer has gone on. */
  private void awaitRecovery() {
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

  private void assertRecordingVerifies(String... span) {
    List<String> words = new ArrayList<>(List.of("record", "-o", recording.toString()));
    words.add("--bootstrap-server=" + servers.cluster.bootstrapServers());
    words.add("--registry=" + servers.registry.url());
    words.addAll(List.of(span));
    Cli.Result recorded = Cli.run(words.toArray());
    assertThat(recorded.status()).as(recorded.err()).isZero();
    Cli.Result replayed = Cli.run("replay", recording, "--verify");
    assertThat(replayed.out()).as(replayed.err()).startsWith("No difference");
  }

  private void waitFor(String what, Predicate<AnswerChecker> condition) {
    waitUntil(what, () -> traffic.query(condition::test));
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
