package dev.wayfield.client.internal;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.ClusterUnavailableException;
import dev.wayfield.registry.RegistryClient;
import dev.wayfield.registry.RegistryUnavailableException;
import dev.wayfield.registry.SettingFaults;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Turns a cluster that is not there into one sentence, where Kafka would retry for a minute. */
public final class Reachability {
  private static final int TIMEOUT_MS = 8000;

  private Reachability() {}

  /** Asks Kafka and, unless it is null, the registry at the same time. */
  public static void check(Cluster cluster, @Nullable RegistryClient registry) {
    Admin admin = admin(cluster);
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
      throw Refusals.explain(e).orElseGet(() -> kafkaUnavailable(cluster, e));
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /** An admin client. Kafka says only that it failed to make one; this says why. */
  public static Admin admin(Cluster cluster) {
    try {
      return Admin.create(cluster.adminSettings());
    } catch (KafkaException e) {
      Throwable root = ExceptionUtils.getRootCause(e);
      if (String.valueOf(root.getMessage()).contains("resolvable")) {
        throw kafkaUnavailable(cluster, e);
      }
      throw new ConfigException("Kafka's settings do not work: " + SettingFaults.reason(e));
    }
  }

  static ClusterUnavailableException noTopic(Cluster cluster, String topic) {
    return new ClusterUnavailableException(
        "Kafka at %s has no topic %s; check the prefix, or start the service with `wayfield serve`."
            .formatted(cluster.bootstrapServers(), topic),
        null);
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
