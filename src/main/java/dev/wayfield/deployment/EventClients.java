package dev.wayfield.deployment;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.EventRecord;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.kafka.io.TopicReader;
import java.util.Map;

/** Opens senders and readers on the topics of a {@link Cluster}. */
public final class EventClients {
  private EventClients() {}

  public static EventSender sender(Cluster cluster) {
    return new EventSender(cluster.producerSettings(), cluster::serde, cluster.topics().prefix());
  }

  /** {@code types} has the type of event on each topic to read. */
  public static TopicReader reader(
      Cluster cluster, Map<String, Class<? extends EventRecord>> types, TopicReader.Start start) {
    return new TopicReader(cluster.consumerSettings(), cluster::serde, types, start);
  }
}
