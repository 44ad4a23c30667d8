package dev.wayfield.tools.embedded;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.Closeables;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The whole system in this JVM: a broker, a registry, and the service on them. */
public final class EmbeddedWayfield implements AutoCloseable {
  private final EmbeddedCluster embedded;
  private final Cluster cluster;
  private final WayfieldService service;

  private EmbeddedWayfield(EmbeddedCluster embedded, Cluster cluster, WayfieldService service) {
    this.embedded = embedded;
    this.cluster = cluster;
    this.service = service;
  }

  /** Starts on free ports with the default settings, keeps nothing, and returns when ready. */
  public static EmbeddedWayfield start() {
    return start(ServiceOptions.DEFAULTS, Map.of());
  }

  /**
   * Starts on free ports, keeps nothing, and returns when ready.
   *
   * @param settings Kafka and Kafka Streams settings, such as {@code processing.guarantee}
   */
  public static EmbeddedWayfield start(ServiceOptions options, Map<String, ?> settings) {
    return startOn(EmbeddedCluster.start(), options, settings);
  }

  /** Starts on free ports, with the topics and schemas that a folder keeps, if one is given. */
  public static EmbeddedWayfield start(@Nullable Path data) {
    return data == null
        ? start()
        : startOn(EmbeddedCluster.start(0, 0, data), ServiceOptions.DEFAULTS, Map.of());
  }

  private static EmbeddedWayfield startOn(
      EmbeddedCluster embedded, ServiceOptions options, Map<String, ?> settings) {
    AutoCloseable opened = embedded;
    try {
      Cluster cluster =
          embedded
              .cluster()
              .withSettings(Map.of("state.dir", embedded.scratchDirectory().toString()))
              .withSettings(settings);
      var system = new EmbeddedWayfield(embedded, cluster, WayfieldService.start(cluster, options));
      opened = system;
      system.service.awaitReady();
      return system;
    } catch (RuntimeException e) {
      Closeables.closeQuietly(opened, "the embedded system");
      throw e;
    }
  }

  /** What clients connect to. */
  public Cluster cluster() {
    return cluster;
  }

  public WayfieldService service() {
    return service;
  }

  /** Stops the service, then the servers. */
  @Override
  public void close() {
    try (embedded) {
      service.close();
    }
  }
}
