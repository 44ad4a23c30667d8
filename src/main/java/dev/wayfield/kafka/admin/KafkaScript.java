package dev.wayfield.kafka.admin;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the POSIX shell commands that create topics and ACLs with Kafka's own tools. */
public final class KafkaScript {
  private static final String NEXT_LINE = " \\\n  ";

  private final String connection;

  /** The tools get their credentials from {@code configFile}, so that the lines hold none. */
  public KafkaScript(String bootstrapServers, @Nullable Path configFile) {
    connection =
        option("bootstrap-server", bootstrapServers)
            + (configFile == null ? "" : " " + option("command-config", configFile));
  }

  public String create(TopicSpec topic) {
    String shape =
        option("topic", topic.name())
            + " "
            + option("partitions", topic.partitions())
            + topic.replicas().map(factor -> " " + option("replication-factor", factor)).orElse("");
    String config =
        topic.config().entrySet().stream()
            .map(setting -> option("config", setting.getKey() + "=" + setting.getValue()))
            .collect(joining(" "));
    return String.join(
        NEXT_LINE, "kafka-topics.sh " + connection + " --create --if-not-exists", shape, config);
  }

  public String allow(String principal, AclGrant grant) {
    List<String> lines = new ArrayList<>();
    lines.add("kafka-acls.sh " + connection + " --add " + option("allow-principal", principal));
    lines.add(
        grant.operations().stream()
                .map(operation -> option("operation", AclGrant.word(operation)))
                .collect(joining(" "))
            + " "
            + option("resource-pattern-type", asOptionText(grant.pattern())));
    grant.names().forEach(name -> lines.add(option(asOptionText(grant.type()), name)));
    return String.join(NEXT_LINE, lines);
  }

  private static String asOptionText(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static String option(String name, Object value) {
    String text = value.toString();
    boolean plain = text.matches("[\\w.,:=@/-]+");
    return "--" + name + " " + (plain ? text : "'" + text.replace("'", "'\\''") + "'");
  }
}
