package dev.wayfield.streams.runtime;

import dev.wayfield.events.internal.Descriptions;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.DefaultProductionExceptionHandler;
import org.apache.kafka.streams.errors.LogAndFailProcessingExceptionHandler;

/**
 * Refuses the settings that Kafka Streams accepts at the start, but with which the service would
 * later stop, lose records or answer wrongly.
 */
public final class UnsafeSettings {
  private static final int MAX_RECORD_BYTES = 1 << 20;
  private static final List<String> STREAMS = List.of("");
  private static final List<String> PRODUCER = List.of("", StreamsConfig.PRODUCER_PREFIX);
  private static final List<String> CONSUMERS =
      List.of(
          "",
          StreamsConfig.CONSUMER_PREFIX,
          StreamsConfig.MAIN_CONSUMER_PREFIX,
          StreamsConfig.RESTORE_CONSUMER_PREFIX);

  /** Streams itself overrides a consumer's setting, unless it has one of these prefixes. */
  private static final List<String> UNCHECKED_CONSUMERS =
      List.of(StreamsConfig.MAIN_CONSUMER_PREFIX, StreamsConfig.RESTORE_CONSUMER_PREFIX);

  private final Map<String, Object> settings;

  private UnsafeSettings(Map<String, Object> settings) {
    this.settings = settings;
  }

  /** Throws a {@link ConfigException} that names the first such setting, and says why. */
  public static void check(Map<String, Object> settings, boolean transactional) {
    var check = new UnsafeSettings(settings);
    check.consumers(transactional);
    check.producer();
    check.errorHandlers();
  }

  private void consumers(boolean transactional) {
    require(
        CONSUMERS,
        "group.protocol",
        "classic"::equalsIgnoreCase,
        "it assigns its own tasks and fences lost instances, which needs the classic protocol");
    require(
        transactional ? UNCHECKED_CONSUMERS : CONSUMERS,
        "isolation.level",
        "read_committed"::equalsIgnoreCase,
        "it would act on records whose transactions were aborted");
    require(
        UNCHECKED_CONSUMERS,
        "enable.auto.commit",
        "false"::equalsIgnoreCase,
        "it would commit records that it has not answered");
  }

  private void producer() {
    for (String name : List.of("max.request.size", "buffer.memory")) {
      require(
          PRODUCER,
          name,
          value -> NumberUtils.toLong(value, Long.MAX_VALUE) >= MAX_RECORD_BYTES,
          "it writes records of up to " + MAX_RECORD_BYTES + " bytes");
    }
    String order = "an agent's answers would be spread over partitions, and lose their order";
    require(PRODUCER, "partitioner.ignore.keys", "false"::equalsIgnoreCase, order);
    require(
        PRODUCER,
        "partitioner.class",
        name -> !name.equals(RoundRobinPartitioner.class.getName()),
        order);
    require(
        PRODUCER, "acks", value -> !value.equals("0"), "it would not notice lost state or answers");
  }

  private void errorHandlers() {
    String skips = "a record that it skipped could be a closure, so it must stop on a fault";
    require(
        STREAMS,
        "processing.exception.handler",
        LogAndFailProcessingExceptionHandler.class.getName()::equals,
        skips);
    for (String name :
        List.of("production.exception.handler", "default.production.exception.handler")) {
      require(STREAMS, name, DefaultProductionExceptionHandler.class.getName()::equals, skips);
    }
    require(
        STREAMS,
        "errors.dead.letter.queue.topic.name",
        String::isEmpty,
        "it has its own topic of dead letters");
  }

  private void require(
      List<String> prefixes, String name, Predicate<String> isSafe, String reason) {
    for (String prefix : prefixes) {
      Object given = settings.get(prefix + name);
      if (given == null) {
        continue;
      }
      String value = given instanceof Class<?> type ? type.getName() : given.toString().strip();
      if (!isSafe.test(value)) {
        throw new ConfigException(
            "the service cannot run with %s%s=%s: %s; remove that setting"
                .formatted(prefix, name, Descriptions.text(value), reason));
      }
    }
  }
}
