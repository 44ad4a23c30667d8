package dev.wayfield.tools.embedded;

import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.registry.TestCertificate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * A broker with TLS, SASL and ACLs, and a registry behind TLS and authentication. Its plain
 * listener, which the nodes use among themselves, is the administrator's. All secrets contain
 * {@link #SECRET}, so that a test can look for any of them.
 */
public final class SecuredCluster implements AutoCloseable {
  public static final String SECRET = "s3cret";
  public static final String PASSWORD = "pa55-" + SECRET;

  private static final String MODULES = "org.apache.kafka.common.security.";
  private static final String PLAIN_MODULE = MODULES + "plain.PlainLoginModule";
  private static final String SCRAM_MODULE = MODULES + "scram.ScramLoginModule";

  public final TestCertificate serverCertificate;

  /** Its holder is {@code User:CN=robot}. */
  public final TestCertificate robotCertificate;

  public final RegistryGate gate;
  public final Admin admin;

  private final Path folder;
  private final DevelopmentRegistry registry;
  private final EmbeddedBroker broker;
  private Object voters;
  private String saslAddress;
  private String tlsAddress;

  public SecuredCluster(Path folder) throws Exception {
    this.folder = folder;
    serverCertificate = TestCertificate.make(folder, "server", "ip:" + Loopback.HOST);
    robotCertificate = TestCertificate.make(folder, "robot", "dns:robot");
    registry = DevelopmentRegistry.start(0, folder.resolve("schemas.json"));
    gate = new RegistryGate(serverCertificate.newServer(robotCertificate), registry.url());
    broker = new EmbeddedBroker(0, folder.resolve("kafka"), this::secure);
    admin = Admin.create(asAdministrator().adminSettings());
  }

  private void secure(Map<String, Object> settings) {
    try (ServerSocket sasl = Loopback.reserve(0, "SASL listener");
        ServerSocket tls = Loopback.reserve(0, "TLS listener")) {
      saslAddress = Loopback.HOST + ":" + sasl.getLocalPort();
      tlsAddress = Loopback.HOST + ":" + tls.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:ANONYMOUS");
    // As a cautious administrator might have it. Wayfield's topics must not inherit it.
    settings.put("message.max.bytes", 500_000);
    voters = settings.get("controller.quorum.voters");
    for (String list : List.of("listeners", "advertised.listeners")) {
      settings.put(
          list, settings.get(list) + ",SASL_SSL://" + saslAddress + ",SSL://" + tlsAddress);
    }
    settings.put(
        "listener.security.protocol.map",
        "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,SSL:SSL");
    settings.putAll(serverCertificate.shown(""));
    settings.putAll(robotCertificate.trusted(""));
    settings.put("listener.name.ssl.ssl.client.auth", "required");
    settings.put("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512");
    settings.put(
        "listener.name.sasl_ssl.plain.sasl.jaas.config",
        PLAIN_MODULE + " required user_fleet=\"" + PASSWORD + "\";");
    settings.put(
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config", SCRAM_MODULE + " required;");
  }

  public Cluster asAdministrator() {
    return Cluster.at(broker.address(), registry.url());
  }

  /** {@code User:fleet}, by SASL PLAIN, whose login the registry takes too. */
  public Cluster asFleet() {
    return withSasl("PLAIN", login(PLAIN_MODULE, "fleet", PASSWORD))
        .withSettings(Map.of("basic.auth.credentials.source", "SASL_INHERIT"));
  }

  /** A new user, by SCRAM, and with a password in the registry's URL. */
  public Cluster asNewUser(String name) throws Exception {
    var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    admin
        .alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(name, scram, PASSWORD)))
        .all()
        .get();
    awaitBroker();
    String url = gate.url().replace("//", "//" + RegistryGate.USER_INFO + "@");
    return withSasl("SCRAM-SHA-512", login(SCRAM_MODULE, name, PASSWORD))
        .withSettings(Map.of("schema.registry.url", url));
  }

  /** {@code User:CN=robot}, who shows a certificate to both servers. */
  public Cluster asRobot() {
    return trusting(tlsAddress, "SSL")
        .withSettings(robotCertificate.shown(""))
        .withSettings(robotCertificate.shown("schema.registry."));
  }

  /** Waits until the broker has applied all that the controller has agreed to, ACLs among it. */
  public void awaitBroker() throws Exception {
    var mark =
        new AclBinding(
            new ResourcePattern(ResourceType.GROUP, "" + UUID.randomUUID(), PatternType.LITERAL),
            new AccessControlEntry("User:nobody", "*", AclOperation.READ, AclPermissionType.DENY));
    admin.createAcls(List.of(mark)).all().get();
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(10))
        .until(() -> !admin.describeAcls(mark.toFilter()).values().get().isEmpty());
  }

  /** Starts a second broker, with the plain listener alone. Closing the result stops it. */
  public AutoCloseable addBroker() throws Exception {
    Path home = Files.createDirectories(folder.resolve("second"));
    String clusterId = admin.describeCluster().clusterId().get();
    Files.writeString(
        home.resolve("meta.properties"), "version=1\nnode.id=2\ncluster.id=" + clusterId);
    return new EmbeddedBroker(
        0,
        home,
        settings -> {
          settings.put("node.id", 2);
          settings.put("process.roles", "broker");
          settings.put("listeners", settings.get("advertised.listeners"));
          settings.put("controller.quorum.voters", voters);
        });
  }

  private static String login(String module, String user, String password) {
    return "%s required username=\"%s\" password=\"%s\";".formatted(module, user, password);
  }

  private Cluster withSasl(String mechanism, String login) {
    return trusting(saslAddress, "SASL_SSL")
        .withSettings(Map.of("sasl.mechanism", mechanism, "sasl.jaas.config", login));
  }

  private Cluster trusting(String address, String protocol) {
    return Cluster.at(address, gate.url())
        .withSettings(Map.of("security.protocol", protocol))
        .withSettings(serverCertificate.trusted(""))
        .withSettings(serverCertificate.trusted("schema.registry."));
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    gate.close();
    registry.close();
    broker.close();
  }
}
