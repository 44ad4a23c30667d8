package dev.wayfield.kafka.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import org.apache.avro.Schema;

/** What another producer or an operator does to the subject of a topic. */
public final class RegistryCalls {
  private RegistryCalls() {}

  /** Returns the schema's id. */
  public static int register(Cluster cluster, String topic, Schema schema) {
    return new RegistryClient(cluster.settings()).idForWriting(AvroSerde.subject(topic), schema);
  }

  public static void setCompatibility(Cluster cluster, String topic, String level) {
    var servers = new RegistryServers(new RegistrySettings(cluster.settings()));
    String body = "{\"compatibility\":\"" + level + "\"}";
    assertThat(servers.call("PUT", "/config/" + AvroSerde.subject(topic), body).status())
        .isEqualTo(200);
  }
}
