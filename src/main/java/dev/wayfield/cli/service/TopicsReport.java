package dev.wayfield.cli.service;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.kafka.admin.AclGrant;
import dev.wayfield.kafka.admin.KafkaScript;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.registry.AvroSerde;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.acl.AclBinding;
import org.jspecify.annotations.Nullable;

/** The topics and ACLs that a deployment needs, as a shell script or as JSON. */
record TopicsReport(DeploymentSpec spec, List<PrincipalGrant> grants) {
  record PrincipalGrant(String role, String principal, AclGrant grant) {}

  /** Prints commands for Kafka's own tools, which get {@code configFile} as their settings. */
  void printScript(@Nullable Path configFile, PrintWriter out) {
    var script = new KafkaScript(spec.cluster().bootstrapServers(), configFile);
    out.println("# The topics");
    spec.topics().forEach(topic -> out.println(script.create(topic)));
    String shown = null;
    for (PrincipalGrant each : grants) {
      if (!each.role().equals(shown)) {
        shown = each.role();
        out.printf("%n# The %s's ACLs, if the cluster has an authorizer%n", shown);
      }
      out.println(script.allow(each.principal(), each.grant()));
    }
  }

  ObjectNode toJson() {
    ObjectNode all = JsonNodeFactory.instance.objectNode();
    ArrayNode topics = all.putArray("topics");
    for (TopicSpec topic : spec.topics()) {
      ObjectNode config =
          topics
              .addObject()
              .put("name", topic.name())
              .put("partitions", topic.partitions())
              .put("replicationFactor", topic.replicas().orElse(null))
              .put("subject", topic.type() == null ? null : AvroSerde.subject(topic.name()))
              .putObject("config");
      topic.config().forEach(config::put);
    }
    ArrayNode acls = all.putArray("acls");
    for (PrincipalGrant each : grants) {
      for (AclBinding acl : each.grant().bindings(each.principal())) {
        acls.addObject()
            .put("role", each.role())
            .put("principal", each.principal())
            .put("operation", acl.entry().operation().name())
            .put("resourceType", acl.pattern().resourceType().name())
            .put("patternType", acl.pattern().patternType().name())
            .put("name", acl.pattern().name());
      }
    }
    return all;
  }
}
