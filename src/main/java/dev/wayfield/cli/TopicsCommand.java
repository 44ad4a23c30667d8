package dev.wayfield.cli;

import static dev.wayfield.client.internal.AdminCalls.await;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.internal.Reachability;
import dev.wayfield.events.internal.Words;
import dev.wayfield.registry.AvroSerde;
import dev.wayfield.registry.RegistryClient;
import dev.wayfield.setup.Blueprint;
import dev.wayfield.setup.Grant;
import dev.wayfield.setup.KafkaScript;
import dev.wayfield.setup.Role;
import dev.wayfield.setup.TopicSpec;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TopicSetup;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.SecurityDisabledException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "topics",
    header = "Print or create a deployment's topics and ACLs.",
    description = {
      "For clusters where the service may not create topics. Without --create it reaches no"
          + " cluster, and prints commands for Kafka's own tools.",
      ""
    })
final class TopicsCommand extends Subcommand {
  @Option(
      names = "--create",
      description =
          "Make the topics that are missing, add the ACLs of the principals that are named, and register the schemas.")
  private boolean create;

  @Option(names = "--no-schemas", description = "With --create, leave the registry alone.")
  private boolean noSchemas;

  @Option(names = "--json", description = "Print the topics and ACLs as one JSON object.")
  private boolean json;

  @Option(
      names = "--service-principal",
      paramLabel = "User:NAME",
      description = "Who the service logs in as (printed by default: User:wayfield-service).")
  private List<String> services = new ArrayList<>();

  @Option(
      names = "--client-principal",
      paramLabel = "User:NAME",
      description =
          "Who a client logs in as; give it once for each (printed by default: User:wayfield-client).")
  private List<String> clients = new ArrayList<>();

  @Mixin private final TopicFlags flags = new TopicFlags();
  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();

  private record Allowance(Role role, String principal, Grant grant) {}

  @Override
  public Integer call() {
    ServiceOptions options = flags.options();
    Stream.concat(services.stream(), clients.stream()).forEach(TopicsCommand::checkPrincipal);
    Blueprint blueprint =
        create ? create(options) : TopicSetup.blueprint(clusterOptions.cluster(), options);
    if (json) {
      out().println(asJson(blueprint));
    } else if (!create) {
      printScript(blueprint);
    }
    return ExitStatus.DONE;
  }

  private static void checkPrincipal(String principal) {
    if (!principal.matches("\\w+:\\P{Cc}+")) {
      throw Failure.badInput(
          "a principal is a type and a name, such as User:fleet, not " + Words.name(principal));
    }
  }

  private List<Allowance> allowances(Blueprint blueprint) {
    List<Allowance> allowances = new ArrayList<>();
    for (Role role : Role.values()) {
      List<String> principals = role == Role.SERVICE ? services : clients;
      if (principals.isEmpty() && !create) {
        principals = List.of("User:wayfield-" + lowerCase(role));
      }
      for (String principal : principals) {
        blueprint
            .grants(role)
            .forEach(grant -> allowances.add(new Allowance(role, principal, grant)));
      }
    }
    return allowances;
  }

  private Blueprint create(ServiceOptions options) {
    Cluster cluster = clusterOptions.cluster();
    RegistryClient registry = noSchemas ? null : new RegistryClient(cluster.settings());
    Reachability.check(cluster.adminSettings(), registry);
    try (Admin admin = Reachability.admin(cluster.adminSettings())) {
      Blueprint blueprint = TopicSetup.blueprint(cluster, options, admin);
      int made = TopicSetup.createMissing(blueprint, admin).size();
      tell(
          "Created %s; %d were there."
              .formatted(Words.count(made, "topic"), blueprint.topics().size() - made));
      addAcls(admin, allowances(blueprint));
      if (registry != null) {
        registerSchemas(registry, blueprint);
      }
      return blueprint;
    }
  }

  private void addAcls(Admin admin, List<Allowance> allowances) {
    List<AclBinding> acls =
        allowances.stream()
            .flatMap(each -> each.grant().bindings(each.principal()).stream())
            .toList();
    if (acls.isEmpty()) {
      tell("Added no ACLs, since no principal was named.");
      return;
    }
    try {
      await(admin.createAcls(acls).all());
    } catch (SecurityDisabledException e) {
      throw Failure.badInput(
          "this cluster has no authorizer, so it takes no ACLs; name no principal");
    } catch (ClusterAuthorizationException e) {
      throw Failure.outOfReach(
          "Kafka does not let this principal add ACLs; that takes Alter on the cluster.", null);
    }
    tell("Added " + Words.count(acls.size(), "ACL") + ".");
  }

  private void registerSchemas(RegistryClient registry, Blueprint blueprint) {
    int registered = 0;
    for (TopicSpec topic : blueprint.topics()) {
      if (topic.type() != null) {
        new AvroSerde<>(registry, topic.type()).register(topic.name());
        registered++;
      }
    }
    tell("Registered " + Words.count(registered, "schema") + ".");
  }

  private void tell(String sentence) {
    (json ? err() : out()).println(sentence);
  }

  private void printScript(Blueprint blueprint) {
    var script =
        new KafkaScript(blueprint.cluster().bootstrapServers(), clusterOptions.configFile());
    out().println("# The topics");
    blueprint.topics().forEach(topic -> out().println(script.create(topic)));
    Role shown = null;
    for (Allowance allowance : allowances(blueprint)) {
      if (allowance.role() != shown) {
        shown = allowance.role();
        out().printf("%n# The %s's ACLs, if the cluster has an authorizer%n", lowerCase(shown));
      }
      out().println(script.allow(allowance.principal(), allowance.grant()));
    }
  }

  private ObjectNode asJson(Blueprint blueprint) {
    ObjectNode all = JsonNodeFactory.instance.objectNode();
    ArrayNode topics = all.putArray("topics");
    for (TopicSpec topic : blueprint.topics()) {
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
    for (Allowance allowance : allowances(blueprint)) {
      for (AclBinding acl : allowance.grant().bindings(allowance.principal())) {
        acls.addObject()
            .put("role", lowerCase(allowance.role()))
            .put("principal", allowance.principal())
            .put("operation", acl.entry().operation().name())
            .put("resourceType", acl.pattern().resourceType().name())
            .put("patternType", acl.pattern().patternType().name())
            .put("name", acl.pattern().name());
      }
    }
    return all;
  }

  private static String lowerCase(Role role) {
    return role.name().toLowerCase(Locale.ROOT);
  }
}
