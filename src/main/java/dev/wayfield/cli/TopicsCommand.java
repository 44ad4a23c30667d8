package dev.wayfield.cli;

import static dev.wayfield.client.internal.AdminCalls.await;

import dev.wayfield.cli.TopicsReport.PrincipalGrant;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.internal.Reachability;
import dev.wayfield.events.internal.Words;
import dev.wayfield.registry.AvroSerde;
import dev.wayfield.registry.RegistryClient;
import dev.wayfield.setup.Blueprint;
import dev.wayfield.setup.Role;
import dev.wayfield.setup.TopicSpec;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TopicSetup;
import java.util.ArrayList;
import java.util.List;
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

  @Override
  public Integer call() {
    ServiceOptions options = flags.options();
    Stream.concat(services.stream(), clients.stream()).forEach(TopicsCommand::checkPrincipal);
    Blueprint blueprint =
        create ? create(options) : TopicSetup.blueprint(clusterOptions.cluster(), options);
    var report = new TopicsReport(blueprint, grants(blueprint));
    if (json) {
      out().println(report.toJson());
    } else if (!create) {
      report.printScript(clusterOptions.configFile(), out());
    }
    return ExitStatus.DONE;
  }

  private static void checkPrincipal(String principal) {
    if (!principal.matches("\\w+:\\P{Cc}+")) {
      throw Failure.badInput(
          "a principal is a type and a name, such as User:fleet, not " + Words.name(principal));
    }
  }

  private List<PrincipalGrant> grants(Blueprint blueprint) {
    List<PrincipalGrant> grants = new ArrayList<>();
    for (Role role : Role.values()) {
      List<String> principals = role == Role.SERVICE ? services : clients;
      if (principals.isEmpty() && !create) {
        principals = List.of("User:wayfield-" + TopicsReport.label(role));
      }
      for (String principal : principals) {
        blueprint
            .grants(role)
            .forEach(grant -> grants.add(new PrincipalGrant(role, principal, grant)));
      }
    }
    return grants;
  }

  private Blueprint create(ServiceOptions options) {
    Cluster cluster = clusterOptions.cluster();
    RegistryClient registry = noSchemas ? null : new RegistryClient(cluster.settings());
    Reachability.check(cluster.adminSettings(), registry);
    try (Admin admin = Reachability.admin(cluster.adminSettings())) {
      Blueprint blueprint = TopicSetup.blueprint(cluster, options, admin);
      int made = TopicSetup.createMissing(blueprint, admin).size();
      printStatus(
          "Created %s; %d were there."
              .formatted(Words.count(made, "topic"), blueprint.topics().size() - made));
      addAcls(admin, grants(blueprint));
      if (registry != null) {
        registerSchemas(registry, blueprint);
      }
      return blueprint;
    }
  }

  private void addAcls(Admin admin, List<PrincipalGrant> grants) {
    List<AclBinding> acls =
        grants.stream().flatMap(each -> each.grant().bindings(each.principal()).stream()).toList();
    if (acls.isEmpty()) {
      printStatus("Added no ACLs, since no principal was named.");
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
    printStatus("Added " + Words.count(acls.size(), "ACL") + ".");
  }

  private void registerSchemas(RegistryClient registry, Blueprint blueprint) {
    int registered = 0;
    for (TopicSpec topic : blueprint.topics()) {
      if (topic.type() != null) {
        new AvroSerde<>(registry, topic.type()).register(topic.name());
        registered++;
      }
    }
    printStatus("Registered " + Words.count(registered, "schema") + ".");
  }

  private void printStatus(String sentence) {
    (json ? err() : out()).println(sentence);
  }
}
