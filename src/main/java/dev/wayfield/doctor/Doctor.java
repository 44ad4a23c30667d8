package dev.wayfield.doctor;

import static dev.wayfield.client.internal.AdminCalls.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.internal.Reachability;
import dev.wayfield.doctor.Finding.Result;
import dev.wayfield.events.internal.Words;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.registry.RegistryClient;
import dev.wayfield.registry.RegistryUnavailableException;
import dev.wayfield.setup.Blueprint;
import dev.wayfield.setup.Role;
import dev.wayfield.setup.TopicAdmin;
import dev.wayfield.setup.TopicState;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TopicSetup;
import dev.wayfield.streams.WayfieldService;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.TimeoutException;

/** Runs the checks, and leaves out those that need a server which is down. */
public final class Doctor {

  private Doctor() {}

  /**
   * Gives {@code reader} each finding, and returns the worst result.
   *
   * @throws ConfigException if the settings make no sense
   */
  public static Result examine(
      Cluster cluster, ServiceOptions options, Role role, Consumer<Finding> reader) {
    var report = new Report(reader);
    var registry = new RegistryClient(cluster.settings());
    try {
      Reachability.check(cluster.adminSettings(), null);
      examineKafka(cluster, options, role, report);
    } catch (KafkaUnavailableException e) {
      report.add("kafka", Result.DOWN, "" + e.getMessage());
    } catch (TimeoutException e) {
      report.add(
          "kafka",
          Result.DOWN,
          "Kafka answered at first, but not from every broker; check that each address in its advertised.listeners can be reached from here");
    }
    try {
      new RegistryChecks(registry, TopicSetup.blueprint(cluster, options), role, report).run();
    } catch (RegistryUnavailableException e) {
      report.add("registry", Result.DOWN, "" + e.getMessage());
    }
    return report.worst();
  }

  private static void examineKafka(
      Cluster cluster, ServiceOptions options, Role role, Report report) {
    Admin admin = Reachability.admin(cluster.adminSettings());
    try {
      Collection<Node> brokers = await(admin.describeCluster().nodes());
      Object protocol = cluster.adminSettings().getOrDefault("security.protocol", "PLAINTEXT");
      report.add(
          "kafka",
          Result.OK,
          "%s at %s, over %s"
              .formatted(
                  Words.count(brokers.size(), "broker"), cluster.bootstrapServers(), protocol));
      Blueprint blueprint = TopicSetup.blueprint(cluster, options, admin);
      Map<String, TopicState> topics =
          new TopicChecks(blueprint, role, report).run(new TopicAdmin(admin), brokers.size());
      if (role == Role.SERVICE) {
        new TransactionChecks(admin, blueprint, report)
            .run(
                brokers,
                WayfieldService.streamsSettings(
                    cluster, options.withPartitions(blueprint.partitions())));
      }
      new ServiceChecks(admin, blueprint, role, report).run(topics);
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}
