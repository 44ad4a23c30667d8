package dev.wayfield.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.faults.Servers.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.apache.kafka.common.utils.Utils;

/** Injects faults into a deployment under load, and after each waits until it has caught up. */
final class FaultInjector {
  private static final int REGISTRY_OUTAGE_MS = 2_000;
  private static final int BURST_REQUESTS = 1_000;
  private static final int BURST_EDITS = 20_000;
  private static final int WAITING_REQUESTS = 20;
  private static final int POSITION_DELAY_MS = 5_000;

  /** A request waits this long for its agent's position. */
  private static final int REQUEST_WAIT_MS = 30_000;

  private static final Duration OLDEST_RECORD = Duration.ofDays(1);

  private final LoadedService service;
  private final Servers servers;
  private final LoadThread traffic;
  private final Random random;

  /** The load must have been started. */
  FaultInjector(LoadedService service, Random random) {
    this.service = service;
    this.random = random;
    servers = service.servers;
    traffic = service.traffic();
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
    service.awaitRecovery();
    Duration pause = Duration.ofMillis(traffic.query(AnswerChecker::takeLongestWaitMs));
    service.awaitFleetMoving();
    LoadedService.assertVerifies(service.record("--from=" + start));
    return pause;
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
        service.startBrokers();
      }
      case BROKER_KILL -> {
        servers.brokers.remove(anyBroker()).kill();
        service.startBrokers();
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
        service.waitFor("every edit is accepted", checker -> checker.edits.allAccepted());
      }
    }
  }

  private void pauseAnyInstance() throws Exception {
    Instance instance = servers.instances.remove(anyInstance());
    try (var paused = instance.child().pause()) {
      service.awaitRecovery();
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
    service.awaitRecovery();
    service.startBrokers();
  }

  /**
   * An unread record of a client would be lost with its schema, so the service first reads them
   * all. It is killed while the planners still work on the burst that these put in the journal.
   */
  private void loseSchemas() throws Exception {
    service.stopLoad();
    traffic.withLoad(
        load -> {
          load.sendLastingClosure();
          load.sendOneOffRequests(BURST_REQUESTS);
        });
    service.waitFor("the closure is accepted", checker -> checker.closures.allAccepted());
    service.awaitInputRead();
    Path state = killAnyInstance();
    JsonNode backup = servers.registry.loseSchemas();
    traffic.producer.forgetSchemaIds();
    servers.startInstance(state);
    traffic.setSending(true);
    traffic.withLoad(LoadScript::endLastingClosure);
    service.awaitRecovery();
    servers.registry.restore(backup);
  }

  private void deleteGroup() throws Exception {
    Instance instance = servers.instances.remove(0);
    instance.child().terminate();
    service.waitUntil("the group is deleted", servers.admin()::deleteGroup);
    servers.startInstance(instance.state());
  }

  private void outlastWaitingRequests() throws Exception {
    traffic.withLoad(load -> load.sendRequestsWithoutStart(WAITING_REQUESTS));
    service.awaitInputRead();
    Path state = killAnyInstance();
    Thread.sleep(POSITION_DELAY_MS);
    traffic.withLoad(LoadScript::sendMissingPositions);
    Thread.sleep(REQUEST_WAIT_MS);
    servers.startInstance(state);
  }

  private void setClockBack() {
    traffic.withLoad(load -> load.walkerWithFaultyClock().setClockBack());
    service.waitUntil(
        "a position with the wrong time is due an answer",
        () ->
            traffic.queryLoad(
                load ->
                    load.walkerWithFaultyClock().positionsWithWrongTime()
                        > TravellingAgent.DROPPED_AFTER_SET_BACK));
    service.awaitRecovery();
    traffic.withLoad(load -> load.walkerWithFaultyClock().correctClock());
  }

  private void sendOldRecords() {
    servers.admin().limitRecordAge(OLDEST_RECORD);
    service.waitUntil(
        "the limit is in force", () -> servers.admin().allBrokersLimitRecordAge(OLDEST_RECORD));
    traffic.producer.setRecordAge(OLDEST_RECORD.multipliedBy(2));
    service.awaitRecovery();
    traffic.producer.setRecordAge(Duration.ZERO);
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
    service.awaitRecovery();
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
}
