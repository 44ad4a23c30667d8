package dev.wayfield.kafka.admin;

import dev.wayfield.kafka.BootstrapServers;
import dev.wayfield.kafka.KafkaFutures;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.SecurityErrors;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.kafka.registry.RegistryUnavailableException;
import dev.wayfield.kafka.registry.SettingFaults;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Checks at the start that a cluster is there, and says in one sentence why if it is not. */
public final class ConnectionCheck {
  private ConnectionCheck() {}

  /**
   * Asks Kafka and, unless it is null, the registry at the same time. A refused connection fails at
   * once. Slow brokers get the admin client's {@code default.api.timeout.ms}.
   *
   * @throws KafkaUnavailableException if Kafka does not answer, whatever the registry does
   * @throws RegistryUnavailableException if only the registry does not
   */
  public static void check(Map<String, Object> adminSettings, @Nullable RegistryClient registry) {
    Admin admin = admin(adminSettings);
    try {
      Future<?> reply = admin.describeCluster().clusterId();
      try {
        if (registry != null) {
          registry.checkReachable();
        }
      } finally {
        awaitKafka(reply, new BootstrapServers(adminSettings).toString());
      }
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /**
   * An admin client for brokers that take connections.
   *
   * @throws KafkaUnavailableException if none does
   * @throws ConfigException with the cause, which Kafka's own message leaves out
   */
  public static Admin admin(Map<String, Object> adminSettings) {
    new BootstrapServers(adminSettings).checkListening();
    try {
      return Admin.create(adminSettings);
    } catch (KafkaException e) {
      throw new ConfigException("Kafka's settings do not work: " + SettingFaults.reason(e));
    }
  }

  private static void awaitKafka(Future<?> reply, String address) {
    try {
      KafkaFutures.await(reply);
    } catch (TimeoutException e) {
      throw KafkaUnavailableException.timedOut(address, e);
    } catch (ApiException e) {
      throw SecurityErrors.explain(e)
          .orElseGet(() -> KafkaUnavailableException.outOfReach(address, "" + e.getMessage(), e));
    }
  }
}
