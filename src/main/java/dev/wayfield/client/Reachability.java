package dev.wayfield.client;

import dev.wayfield.registry.RegistryClient;
import dev.wayfield.registry.RegistryUnavailableException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Turns a cluster that is not there into one sentence, where Kafka would retry for a minute. */
final class Reachability {
  private static final int TIMEOUT_MS = 8000;

  private Reachability() {}

  static void check(Cluster cluster, @Nullable RegistryClient registry) {
    Admin admin;
    try {
      admin = Admin.create(cluster.adminSettings());
    } catch (KafkaException e) {
      throw kafkaUnavailable(cluster, e);
    }
    try {
      Future<?> kafka =
          admin.describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MS)).clusterId();
      try {
        if (registry != null) {
          registry.checkReachable();
        }
      } catch (RegistryUnavailableException e) {
        // When both are away, Kafka is the one to name.
        kafka.get();
        throw new ClusterUnavailableException("" + e.getMessage(), e);
      }
      kafka.get();
    } catch (ExecutionException e) {
      throw kafkaUnavailable(cluster, e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private static ClusterUnavailableException kafkaUnavailable(Cluster cluster, Exception failure) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    String reason =
        cause instanceof TimeoutException
            ? "no answer in " + TIMEOUT_MS / 1000 + " s"
            : cause.getMessage();
    return new ClusterUnavailableException(
        "Kafka at %s is out of reach (%s); check the address and the security settings, or start one with `wayfield dev`."
            .formatted(cluster.bootstrapServers(), reason),
        failure);
  }
}
