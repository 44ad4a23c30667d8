package dev.wayfield.tools.web.page;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.ServiceProgress;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.KafkaFutures;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.admin.ConnectionCheck;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.tools.web.page.Feed.Trouble;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Asks every second whether Kafka, the registry and the service are there. Reading the topics
 * cannot tell, since a quiet cluster and a dead one both send nothing.
 */
final class ClusterWatch implements AutoCloseable {
  private static final long PAUSE_MS = 1000;
  private static final int TIMEOUT_MS = 5000;

  private final SourcePoller kafka;
  private final SourcePoller registry;
  private volatile boolean hasService = true;

  ClusterWatch(Cluster cluster) {
    kafka = new SourcePoller("wayfield-viewer-kafka", () -> new KafkaProbe(cluster));
    registry = new SourcePoller("wayfield-viewer-registry", () -> new RegistryProbe(cluster));
  }

  /** The worst thing that is wrong now, if any. Asking keeps the watch going for a while. */
  @Nullable Trouble trouble() {
    kafka.want();
    registry.want();
    String kafkaProblem = kafka.problem();
    if (kafkaProblem != null) {
      return new Trouble("kafka", kafkaProblem);
    }
    String registryProblem = registry.problem();
    if (registryProblem != null) {
      return new Trouble("registry", registryProblem);
    }
    return hasService
        ? null
        : new Trouble("service", "Nothing is answered until an instance of `wayfield serve` runs.");
  }

  @Override
  public void close() {
    kafka.close();
    registry.close();
  }

  private final class KafkaProbe implements SourcePoller.Source {
    private final Cluster cluster;
    private final Admin admin;

    KafkaProbe(Cluster cluster) {
      this.cluster = cluster;
      Map<String, Object> settings = cluster.adminSettings();
      settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MS);
      settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MS);
      admin = ConnectionCheck.admin(settings);
    }

    @Override
    public void advance(boolean resumed) {
      try {
        KafkaFutures.await(admin.describeCluster().clusterId());
      } catch (TimeoutException e) {
        throw new KafkaUnavailableException(
            "Kafka at " + cluster.bootstrapServers() + " does not answer.", e);
      }
      try {
        hasService = new ServiceProgress(admin, cluster.serviceGroup()).hasMembers();
      } catch (TimeoutException | AuthorizationException unknown) {
        hasService = true;
      }
      Backoff.sleep(PAUSE_MS);
    }

    @Override
    public void close() {
      admin.close(Duration.ZERO);
    }
  }

  private static final class RegistryProbe implements SourcePoller.Source {
    private final RegistryClient client;

    RegistryProbe(Cluster cluster) {
      client = new RegistryClient(cluster.settings());
    }

    @Override
    public void advance(boolean resumed) {
      client.checkReachable();
      Backoff.sleep(PAUSE_MS);
    }

    @Override
    public void close() {}
  }
}
