package dev.wayfield.cli.options;

import dev.wayfield.client.Cluster;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags of commands that connect to a cluster. A flag overrides its variable, which overrides
 * the config file.
 */
public final class ClusterOptions {
  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      defaultValue = "${env:WAYFIELD_BOOTSTRAP_SERVER}",
      description =
          "Kafka brokers, a comma list (WAYFIELD_BOOTSTRAP_SERVER; default localhost:9092).")
  private @Nullable String bootstrapServers;

  @Option(
      names = "--registry",
      paramLabel = "URL",
      defaultValue = "${env:WAYFIELD_REGISTRY}",
      description =
          "Schema registry URLs, a comma list (WAYFIELD_REGISTRY; default http://localhost:8081).")
  private @Nullable String registryUrls;

  @Mixin private final PrefixOption prefixOption = new PrefixOption();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      defaultValue = "${env:WAYFIELD_CONFIG}",
      description = "A properties file of Kafka and registry settings (WAYFIELD_CONFIG).")
  private @Nullable Path configFile;

  /** The cluster, once Kafka and the registry have answered. */
  public Cluster connect() {
    Cluster cluster = cluster();
    cluster.checkReachable();
    return cluster;
  }

  /** The cluster that the flags describe. This does not check that it is reachable. */
  public Cluster cluster() {
    return Cluster.at("localhost:9092", "http://localhost:8081")
        .withSettings(given())
        .withPrefix(prefixOption.value());
  }

  /** Whether a flag, a variable or the file gives an address. */
  public boolean namesACluster() {
    Map<String, String> given = given();
    return given.containsKey("bootstrap.servers") || given.containsKey("schema.registry.url");
  }

  /** The settings of the file and the flags, with no defaults. */
  public Map<String, String> given() {
    Map<String, String> settings =
        configFile == null ? new HashMap<>() : ConfigFile.read(configFile);
    if (bootstrapServers != null) {
      settings.put("bootstrap.servers", bootstrapServers);
    }
    if (registryUrls != null) {
      settings.put("schema.registry.url", registryUrls);
    }
    return settings;
  }

  public @Nullable Path configFile() {
    return configFile;
  }
}
