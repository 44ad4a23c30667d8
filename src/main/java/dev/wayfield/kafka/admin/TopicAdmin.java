package dev.wayfield.kafka.admin;

import static dev.wayfield.kafka.KafkaFutures.await;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.KafkaUnavailableException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Describes and creates topics, many in one call. */
public final class TopicAdmin {

  /** With their pauses, these last as long as Kafka's default timeout for a call. */
  private static final int LOOKUPS = 300;

  private static final int LOOKUP_PAUSE_MS = 200;

  private final Admin admin;

  public TopicAdmin(Admin admin) {
    this.admin = admin;
  }

  /**
   * The result of a look-up. A topic that is in neither part does not exist.
   *
   * @param hidden the topics that we may not describe, which may or may not exist
   */
  public record Found(Map<String, TopicState> present, Set<String> hidden) {}

  public Found lookUp(Collection<String> names) {
    var withRights = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    var descriptions = admin.describeTopics(names, withRights).topicNameValues();
    var configs = admin.describeConfigs(names.stream().map(TopicAdmin::resource).toList()).values();
    var found = new Found(new HashMap<>(), new TreeSet<>());
    for (String name : names) {
      try {
        TopicDescription description = await(requireNonNull(descriptions.get(name)));
        Map<String, String> config = settingsIn(requireNonNull(configs.get(resource(name))));
        found.present().put(name, new TopicState(description, config));
      } catch (UnknownTopicOrPartitionException missing) {
        // It does not exist, or this broker has not heard of it yet.
      } catch (TopicAuthorizationException e) {
        found.hidden().add(name);
      }
    }
    return found;
  }

  /** The settings that have a value; none if we may not see them. */
  public static Map<String, String> settingsIn(Future<Config> reply) {
    try {
      return await(reply).entries().stream()
          .filter(entry -> entry.value() != null)
          .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    } catch (AuthorizationException e) {
      return Map.of();
    }
  }

  /**
   * Creates the topics and returns their state, which may differ from the spec if another instance
   * was first.
   */
  public Map<String, TopicState> create(List<TopicSpec> specs) {
    var results = admin.createTopics(specs.stream().map(TopicSpec::toNewTopic).toList()).values();
    specs.forEach(spec -> awaitCreation(spec.name(), requireNonNull(results.get(spec.name()))));
    for (int lookup = 0; lookup < LOOKUPS; lookup++) {
      Map<String, TopicState> present = lookUp(results.keySet()).present();
      if (present.size() == specs.size()) {
        return present;
      }
      Backoff.sleep(LOOKUP_PAUSE_MS);
    }
    throw new KafkaException("the topics were created, but have not appeared: " + results.keySet());
  }

  private static void awaitCreation(String topic, Future<Void> result) {
    try {
      await(result);
    } catch (TopicExistsException madeByAnotherInstance) {
      // It is looked up like the others.
    } catch (AuthorizationException e) {
      throw new KafkaUnavailableException(
          "Kafka has no topic %s, and this principal may not create it; check the prefix, or have the commands of `wayfield topics` run."
              .formatted(topic),
          null);
    } catch (InvalidConfigurationException | PolicyViolationException e) {
      throw new ConfigException("topic " + topic + " cannot be created: " + e.getMessage());
    }
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }
}
