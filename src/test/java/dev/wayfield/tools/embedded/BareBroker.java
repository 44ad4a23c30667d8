package dev.wayfield.tools.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import kafka.server.KafkaConfig;

/** A broker with none of the embedded one's settings that could hide a gap in those it is given. */
public final class BareBroker {
  private static final Set<String> FOR_A_SMALL_FOOTPRINT =
      Set.of(
          "log.dirs",
          "offsets.topic.num.partitions",
          "transaction.state.log.num.partitions",
          "log.cleaner.dedupe.buffer.size",
          "log.index.size.max.bytes");

  private BareBroker() {}

  public static AutoCloseable start(Path folder, Map<String, String> given) throws IOException {
    assertThat(KafkaConfig.configDef().names()).containsAll(given.keySet());
    return new EmbeddedBroker(
        0,
        folder,
        settings -> {
          settings.keySet().retainAll(FOR_A_SMALL_FOOTPRINT);
          settings.putAll(given);
        });
  }
}
