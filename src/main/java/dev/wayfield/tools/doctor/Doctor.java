package dev.wayfield.tools.doctor;

import static dev.wayfield.kafka.KafkaFutures.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.Role;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.admin.ConnectionCheck;
import dev.wayfield.kafka.admin.TopicAdmin;
import dev.wayfield.kafka.admin.TopicState;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.kafka.registry.RegistryUnavailableException;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TopicSetup;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.doctor.Finding.Result;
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
    var findings = new FindingCollector(reader);
    var registry = new RegistryClient(cluster.settings());
    try {
      ConnectionCheck.check(cluster.adminSettings(), null);
      examineKafka(cluster, options, role, findings);
    } catch (KafkaUnavailableException e) {
      findings.add("kafka", Result.DOWN, "" + e.getMessage());
    } catch (TimeoutException e) {
      findings.add(
          "kafka",
          Result.DOWN,
          "Kafka answered at first, but not from every broker; check that each address in its advertised.listeners can be reached from here");
    }
    try {
      new RegistryChecks(registry, TopicSetup.spec(cluster, options), role, findings).run();
    } catch (RegistryUnavailableException e) {
      findings.add("registry", Result.DOWN, "" + e.getMessage());
    }
    return findings.worst();
  }

  private static void examineKafka(
      Cluster cluster, ServiceOptions options, Role role, FindingCollector findings) {
    Admin admin = ConnectionCheck.admin(cluster.adminSettings());
    try {
      Collection<Node> brokers = await(admin.describeCluster().nodes());
      Object protocol = cluster.adminSettings().getOrDefault("security.protocol", "PLAINTEXT");
      findings.add(
          "kafka",
          Result.OK,
          "%s at %s, over %s"
              .formatted(
                  Descriptions.count(brokers.size(), "broker"),
                  cluster.bootstrapServers(),
                  protocol));
      DeploymentSpec spec = TopicSetup.spec(cluster, options, admin);
      Map<String, TopicState> topics =
          new TopicChecks(spec, role, findings).run(new TopicAdmin(admin), brokers.size());
      if (role == Role.SERVICE) {
        new TransactionChecks(admin, spec, findings)
            .run(
                brokers,
                WayfieldService.streamsSettings(
                    cluster, options.withPartitions(spec.partitions())));
      }
      new ServiceChecks(admin, spec, role, findings).run(topics);
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}
