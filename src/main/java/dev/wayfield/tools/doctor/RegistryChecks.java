package dev.wayfield.tools.doctor;

import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.Role;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.tools.doctor.Finding.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;

/** Whether the registry has, or will take, the schemas that a role writes with. */
final class RegistryChecks {
  /** Half the skew at which a position becomes a dead letter. */
  private static final Duration MAX_CLOCK_SKEW = Duration.ofSeconds(30);

  private final RegistryClient registry;
  private final DeploymentSpec spec;
  private final Role role;
  private final FindingCollector findings;

  RegistryChecks(
      RegistryClient registry, DeploymentSpec spec, Role role, FindingCollector findings) {
    this.registry = registry;
    this.spec = spec;
    this.role = role;
    this.findings = findings;
  }

  void run() {
    registry.checkReachable();
    findings.add("registry", Result.OK, "answers at " + registry.urls());
    checkSubjects();
    registry.clockLead().ifPresent(this::checkClock);
  }

  private void checkSubjects() {
    Map<RegistryClient.SchemaStatus, List<String>> topics =
        new EnumMap<>(RegistryClient.SchemaStatus.class);
    List<String> withoutCompatibility = new ArrayList<>();
    for (TopicSpec topic : spec.topics()) {
      if (topic.type() != null
          && spec.operations(role, ResourceType.TOPIC, topic.name()).contains(AclOperation.WRITE)) {
        topics
            .computeIfAbsent(
                new AvroSerde<>(registry, topic.type()).schemaStatus(topic.name()),
                key -> new ArrayList<>())
            .add(topic.name());
        if (registry.compatibility(AvroSerde.subject(topic.name())).equals(Optional.of("NONE"))) {
          withoutCompatibility.add(topic.name());
        }
      }
    }
    topics.forEach(this::reportStatus);
    findings.addForTopics(
        "schemas",
        Result.WARN,
        withoutCompatibility,
        "any schema at all can be registered for %s; set the subjects' compatibility to BACKWARD or FULL");
    int subjects = topics.values().stream().mapToInt(List::size).sum();
    findings.otherwiseOk("schemas", "all " + subjects + " subjects have this release's");
  }

  private void reportStatus(RegistryClient.SchemaStatus status, List<String> topics) {
    switch (status) {
      case REGISTERED -> {}
      case NEW ->
          findings.addForTopics(
              "schemas",
              Result.WARN,
              topics,
              "this release's schema is not registered yet for %s; the first start does that, as does `wayfield topics --create`");
      case MISSING ->
          findings.addForTopics(
              "schemas",
              Result.FAIL,
              topics,
              "this release's schema is not registered for %s, and auto.register.schemas is off; run `wayfield topics --create` with it on");
      case INCOMPATIBLE ->
          findings.addForTopics(
              "schemas",
              Result.FAIL,
              topics,
              "a schema that is not compatible with this release's is registered for %s; delete that version, or use another prefix");
    }
  }

  private void checkClock(Duration lead) {
    if (lead.abs().compareTo(MAX_CLOCK_SKEW) > 0) {
      findings.add(
          "clock",
          Result.WARN,
          "this machine is %d s %s the registry; timers and the times of positions need clocks in step"
              .formatted(lead.abs().toSeconds(), lead.isNegative() ? "ahead of" : "behind"));
    }
    findings.otherwiseOk("clock", "within " + MAX_CLOCK_SKEW.toSeconds() + " s of the registry's");
  }
}
