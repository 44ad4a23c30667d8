package dev.wayfield.cli.service;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.cli.ServerProcess;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.tools.embedded.SharedCluster;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionListing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServingIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);

  @TempDir Path folder;

  @Test
  void devKeepsMapsTripsAndSchemaIdsInItsDataFolder() throws Exception {
    String[] dev = {
      "dev",
      "--port=0",
      "--registry-port=0",
      "--http-port=0",
      "--partitions=1",
      "--data=" + folder.resolve("data")
    };
    try (var first = ServerProcess.start(folder, dev)) {
      try (var site = new TestDeployment(first.cluster(), ONE)) {
        startTrip(site);
      }
      first.terminate();
      assertThat(first.output())
          .doesNotContain("WARN", "ERROR")
          .endsWith("Stopped." + System.lineSeparator());
    }
    try (var second = ServerProcess.start(folder, dev);
        var site = new TestDeployment(second.cluster(), ONE)) {
      assertThat(site.path("q", 1).getCost()).as("an answer of the first run").isEqualTo(3);
      assertTripGoesOn(site);
    }
  }

  @Test
  void serveTakesOverFromItsKilledSelfWithNoTimeoutToWaitFor() throws Exception {
    Cluster cluster = SharedCluster.withFreshPrefix();
    // Far past the test's patience, so that only fencing lets the second process start.
    Cluster patient =
        cluster.withSettings(
            Map.of("session.timeout.ms", 600_000, "transaction.timeout.ms", 600_000));
    String[] serve =
        Cli.on(patient, "serve", "--http-port=0", "--state-dir=" + folder.resolve("state"));
    try (var site = new TestDeployment(cluster, ONE);
        var first = ServerProcess.start(folder, serve)) {
      startTrip(site);
      Set<String> before = transactionalIds(cluster);
      first.kill();
      try (var second = ServerProcess.start(folder, serve)) {
        assertTripGoesOn(site);
        assertThat(transactionalIds(cluster)).isNotEmpty().isEqualTo(before);
        second.terminate();
      }
    }
  }

  @Test
  void aPortInUseIsOneSentence() throws Exception {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int port = taken.getLocalPort();
      for (List<Integer> ports :
          List.of(List.of(port, 0, 0), List.of(0, port, 0), List.of(0, 0, port))) {
        Cli.Result result =
            Cli.run(
                "dev",
                "--port=" + ports.get(0),
                "--registry-port=" + ports.get(1),
                "--http-port=" + ports.get(2));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains("" + port, "in use");
      }
    }
  }

  @Test
  void badFlagsAreRefusedBeforeAnythingStarts() {
    Map.of(
            "--table-budget=lots", "not a size",
            "--port=70000", "not a port",
            "--partitions=0", "from 1 up",
            "--journal-hours=0", "from 1 up",
            "--partition-by=agent", "--partition-by")
        .forEach(
            (flag, reason) -> {
              Cli.Result result = Cli.run("dev", flag);
              assertThat(result.status()).isEqualTo(2);
              assertThat(result.err()).hasLineCount(1).contains(reason);
            });
  }

  private static void startTrip(TestDeployment site) {
    site.apply(change("'map':'m'," + RING));
    site.send(
        request(
            "'agent':'a','id':'q','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0},'follow':true"));
    site.step("q", 1);
  }

  private static void assertTripGoesOn(TestDeployment site) {
    site.send(position("a", "m", 1, 0, null));
    assertThat(site.step("q", 2).getNext()).isEqualTo(at(2, 0));
  }

  private static Set<String> transactionalIds(Cluster cluster) throws Exception {
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      return admin.listTransactions().all().get().stream()
          .map(TransactionListing::transactionalId)
          .filter(id -> id.startsWith(cluster.serviceGroup()))
          .collect(Collectors.toSet());
    }
  }
}
