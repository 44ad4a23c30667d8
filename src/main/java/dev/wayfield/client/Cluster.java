package dev.wayfield.client;

import dev.wayfield.events.EventRecord;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.admin.ConnectionCheck;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.JaasLine;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.kafka.registry.RegistryUnavailableException;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/** Where a deployment is and how to talk to it. Immutable, and holds no connection. */
public final class Cluster {
  private static final String BOOTSTRAP_SERVERS = "bootstrap.servers";

  private final Map<String, Object> settings;
  private final Topics topics;
  private final @Nullable EventSerdes serdes;

  private Cluster(Map<String, Object> settings, Topics topics, @Nullable EventSerdes serdes) {
    this.settings = Map.copyOf(settings);
    this.topics = topics;
    this.serdes = serdes;
  }

  /** Both addresses may be comma lists, and a registry's URL may have a path. */
  public static Cluster at(String bootstrapServers, String registryUrls) {
    return new Cluster(
        Map.of(BOOTSTRAP_SERVERS, bootstrapServers, "schema.registry.url", registryUrls),
        new Topics(Topics.DEFAULT_PREFIX),
        null);
  }

  public Cluster withPrefix(String prefix) {
    return new Cluster(settings, new Topics(prefix), serdes);
  }

  /**
   * Adds Kafka and registry settings under their usual names. Later ones win.
   *
   * @throws ConfigException if a JAAS line is malformed; Kafka's own error would quote the password
   */
  public Cluster withSettings(Map<String, ?> more) {
    more.forEach(
        (name, value) -> {
          // A value with a config provider's placeholder cannot be checked yet.
          if (name.endsWith("sasl.jaas.config")
              && value instanceof String line
              && !line.isBlank()
              && !line.matches("\\$\\{.*}")) {
            JaasLine.options(name, line);
          }
        });
    Map<String, Object> all = new HashMap<>(settings);
    all.putAll(more);
    return new Cluster(all, topics, serdes);
  }

  /** Uses these serdes. Wayfield then makes no call to the registry by itself. */
  public Cluster withSerdes(EventSerdes serdes) {
    return new Cluster(settings, topics, serdes);
  }

  public Topics topics() {
    return topics;
  }

  public String bootstrapServers() {
    return String.valueOf(settings.get(BOOTSTRAP_SERVERS));
  }

  /** The service's Kafka Streams {@code application.id}, which is also its consumer group. */
  public String serviceGroup() {
    return settings.getOrDefault("application.id", topics.prefixed("service")).toString();
  }

  /** Every setting as it was given. It may hold secrets. */
  public Map<String, Object> settings() {
    return settings;
  }

  /** Settings for a producer that answers quickly and keeps its records in order. */
  public Map<String, Object> producerSettings() {
    Map<String, Object> producer = settingsFor("producer.");
    producer.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, 1);

    producer.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    return producer;
  }

  /** Settings for a consumer that sees only committed answers and joins no group. */
  public Map<String, Object> consumerSettings() {
    Map<String, Object> consumer = settingsFor("consumer.");
    consumer.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    consumer.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    consumer.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // A reader that falls behind retention goes on with what is left.
    consumer.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // Closing a consumer waits for its last fetch.
    consumer.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
    // This value is for Kafka Streams alone, and a plain consumer refuses it.
    consumer.remove(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "streams");
    consumer.remove(ConsumerConfig.GROUP_ID_CONFIG);
    consumer.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
    return consumer;
  }

  public Map<String, Object> adminSettings() {
    return settingsFor("admin.");
  }

  /**
   * Keeps unknown names, which plug-ins may read. As in Kafka Streams, a name under the client's
   * prefix wins over the bare one.
   */
  private Map<String, Object> settingsFor(String prefix) {
    Map<String, Object> chosen = new HashMap<>(settings);
    chosen.keySet().removeIf(Cluster::hasClientPrefix);
    settings.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            chosen.put(name.substring(prefix.length()), value);
          }
        });
    return chosen;
  }

  private static boolean hasClientPrefix(String name) {
    return name.matches(
        "(producer|consumer|admin|schema\\.registry|basic\\.auth|bearer\\.auth)\\..*");
  }

  /** A serde for values of this type. Keep it: it caches schemas. */
  public <T extends EventRecord> Serde<T> serde(Class<T> type) {
    return serdes == null
        ? new AvroSerde<>(new RegistryClient(settings), type)
        : serdes.forType(type);
  }

  /**
   * Checks that Kafka and the registry answer. A refused connection fails at once, and a slow one
   * gets the usual timeout settings, such as {@code default.api.timeout.ms}.
   *
   * @throws ClusterUnavailableException if one does not
   */
  public void checkReachable() {
    try {
      ConnectionCheck.check(adminSettings(), serdes == null ? new RegistryClient(settings) : null);
    } catch (KafkaUnavailableException | RegistryUnavailableException e) {
      throw new ClusterUnavailableException("" + e.getMessage(), e);
    }
  }
}
