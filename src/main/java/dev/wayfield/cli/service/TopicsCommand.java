package dev.wayfield.cli.service;

import static dev.wayfield.kafka.KafkaFutures.await;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.TopicOptions;
import dev.wayfield.cli.service.TopicsReport.PrincipalGrant;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.Role;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.kafka.admin.AclGrant;
import dev.wayfield.kafka.admin.ConnectionCheck;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TopicSetup;
import dev.wayfield.vda5050.BridgeTopics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
public final class TopicsCommand extends AbstractCommand {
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

  @Option(
      names = "--bridge-principal",
      paramLabel = "User:NAME",
      description =
          "Who the VDA 5050 bridge logs in as. It adds the bridge's topics, and lets clients send actions and read their results.")
  private List<String> bridges = new ArrayList<>();

  @Mixin private final TopicOptions flags = new TopicOptions();
  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() {
    ServiceOptions options = flags.options();
    Stream.of(services, clients, bridges)
        .flatMap(List::stream)
        .forEach(TopicsCommand::checkPrincipal);
    DeploymentSpec spec =
        create ? create(options) : TopicSetup.spec(clusterOptions.cluster(), options);
    var report = new TopicsReport(withBridge(spec), grants(spec));
    if (json) {
      out().println(report.toJson());
    } else if (!create) {
      report.printScript(clusterOptions.configFile(), out());
    }
    return ExitStatus.DONE;
  }

  private static void checkPrincipal(String principal) {
    if (!principal.matches("\\w+:\\P{Cc}+")) {
      throw CommandException.badInput(
          "a principal is a type and a name, such as User:fleet, not "
              + Descriptions.name(principal));
    }
  }

  /** The service's topics, and those of the bridge if it has a principal. */
  private DeploymentSpec withBridge(DeploymentSpec spec) {
    if (bridges.isEmpty()) {
      return spec;
    }
    List<TopicSpec> topics = new ArrayList<>(spec.topics());
    Optional<Short> replicas = topics.get(0).replicas();
    BridgeTopics.specs(spec.cluster()).forEach(topic -> topics.add(topic.withReplicas(replicas)));
    return new DeploymentSpec(
        spec.cluster(), spec.partitions(), topics, spec.transactionalIdPrefix());
  }

  private List<PrincipalGrant> grants(DeploymentSpec spec) {
    List<PrincipalGrant> all =
        new ArrayList<>(grants("service", services, spec.grants(Role.SERVICE)));
    if (bridges.isEmpty()) {
      all.addAll(grants("client", clients, spec.grants(Role.CLIENT)));
    } else {
      all.addAll(
          grants("client", clients, ofClientWith(spec, BridgeTopics.clientGrants(spec.cluster()))));
      all.addAll(
          grants("bridge", bridges, ofClientWith(spec, BridgeTopics.bridgeGrants(spec.cluster()))));
    }
    return all;
  }

  private static List<AclGrant> ofClientWith(DeploymentSpec spec, List<AclGrant> more) {
    return Stream.concat(spec.grants(Role.CLIENT).stream(), more.stream()).toList();
  }

  private List<PrincipalGrant> grants(String role, List<String> named, List<AclGrant> rights) {
    List<String> principals = named.isEmpty() && !create ? List.of("User:wayfield-" + role) : named;
    return principals.stream()
        .flatMap(
            principal -> rights.stream().map(right -> new PrincipalGrant(role, principal, right)))
        .toList();
  }

  private DeploymentSpec create(ServiceOptions options) {
    Cluster cluster = clusterOptions.cluster();
    RegistryClient registry = noSchemas ? null : new RegistryClient(cluster.settings());
    ConnectionCheck.check(cluster.adminSettings(), registry);
    try (Admin admin = ConnectionCheck.admin(cluster.adminSettings())) {
      DeploymentSpec spec = TopicSetup.spec(cluster, options, admin);
      DeploymentSpec all = withBridge(spec);
      int made = TopicSetup.createMissing(all, admin).size();
      printStatus(
          "Created %s; %d were there."
              .formatted(Descriptions.count(made, "topic"), all.topics().size() - made));
      addAcls(admin, grants(spec));
      if (registry != null) {
        registerSchemas(registry, all);
      }
      return spec;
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
      throw CommandException.badInput(
          "this cluster has no authorizer, so it takes no ACLs; name no principal");
    } catch (ClusterAuthorizationException e) {
      throw CommandException.outOfReach(
          "Kafka does not let this principal add ACLs; that takes Alter on the cluster.", null);
    }
    printStatus("Added " + Descriptions.count(acls.size(), "ACL") + ".");
  }

  private void registerSchemas(RegistryClient registry, DeploymentSpec spec) {
    int registered = 0;
    for (TopicSpec topic : spec.topics()) {
      if (topic.type() != null) {
        new AvroSerde<>(registry, topic.type()).register(topic.name());
        registered++;
      }
    }
    printStatus("Registered " + Descriptions.count(registered, "schema") + ".");
  }

  private void printStatus(String sentence) {
    (json ? err() : out()).println(sentence);
  }
}
