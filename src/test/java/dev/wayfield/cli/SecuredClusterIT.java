package dev.wayfield.cli;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.tools.embedded.SecuredCluster.PASSWORD;
import static dev.wayfield.tools.embedded.SecuredCluster.SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.kafka.registry.TestCertificate;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.tools.embedded.RegistryGate;
import dev.wayfield.tools.embedded.SecuredCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One deployment on a locked cluster, whose principals have just what `topics` grants. */
@Timeout(300)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SecuredClusterIT {
  private static final String PREFIX = "site.";
  private static final String EVENTS =
      """
      {"type":"map-change","map":"floor","define":{"grid":{"rows":["....",".@@.","...."]}}}
      {"type":"position","agent":"r1","map":"floor","at":{"x":0,"y":0}}
      {"type":"position","agent":"r2","map":"floor","at":{"x":3,"y":2}}
      {"type":"position","agent":"nowhere","map":"floor"}
      {"type":"request","agent":"r1","map":"floor","chase":"r2","answer":"FULL_PATH"}
      """;

  @TempDir static Path folder;
  private SecuredCluster secured;
  private Cluster administrator;
  private Cluster service;
  private Cluster fleet;
  private ServerProcess server;

  @BeforeAll
  void start() throws Exception {
    secured = new SecuredCluster(folder);
    administrator = secured.asAdministrator().withPrefix(PREFIX);
    service = secured.asNewUser("planner").withPrefix(PREFIX);
    fleet = secured.asFleet().withPrefix(PREFIX);
    KafkaTools.run(
        succeed(
            administrator,
            "topics",
            "--partitions=2",
            "--service-principal=User:planner",
            "--client-principal=User:fleet",
            "--client-principal=User:CN=robot"));
    secured.awaitBroker();
    server = ServerProcess.start(folder, Cli.on(service, "serve", "--verbose", "--http-port=0"));
  }

  @AfterAll
  void stop() throws Exception {
    try (SecuredCluster servers = secured;
        ServerProcess toClose = server) {
      if (server != null) {
        server.terminate();
        assertThat(server.output())
            .as("the verbose log, which lists the settings")
            .contains("sasl.jaas.config = [hidden]")
            .doesNotContain(SECRET, "AuthorizationException");
        assertThat(
                servers
                    .admin
                    .describeConsumerGroups(List.of(service.serviceGroup()))
                    .all()
                    .get()
                    .values())
            .as("it has left its group")
            .allMatch(group -> group.members().isEmpty());
      }
    }
  }

  @Test
  void theCommandsWorkWithTheAclsOfTheirRole() throws Exception {
    succeed(fleet, "send", Files.writeString(folder.resolve("events.jsonl"), EVENTS));
    assertThat(succeed(fleet, "tail", "--from-beginning", "--agent=r1", "--count=1"))
        .contains("\"status\":\"OK\"", "\"cost\":5");
    assertThat(succeed(fleet, "map", "list")).contains("floor");
    assertThat(succeed(fleet, "doctor", "--as=client")).doesNotContain("WARN", "SKIP");

    assertThat(succeed(service, "dead-letters", "--resend")).contains("nowhere", "RESENT");
    Path recording = folder.resolve("run.wayfield");
    succeed(service, "record", "-o", recording);
    assertThat(Cli.run("replay", recording, "--verify").status()).isZero();
    assertThat(succeed(service, "doctor"))
        .containsPattern("OK +service +running")
        .doesNotContain("WARN", "SKIP");
  }

  @Test
  void theJavaClientWorksWithEachKindOfLogin() throws Exception {
    Cluster withToken =
        fleet.withSettings(
            Map.of(
                "bearer.auth.credentials.source",
                "STATIC_TOKEN",
                "bearer.auth.token",
                RegistryGate.TOKEN));
    for (Cluster login :
        List.of(withToken, withOAuth(PASSWORD), secured.asRobot().withPrefix(PREFIX))) {
      try (var client = WayfieldClient.connect(login)) {
        assertThat(client.sendChange(change("'map':'ring'," + RING)).get().getAccepted()).isTrue();
        assertThat(client.route("a", "ring", at(0, 0), at(3, 0)).get().getCost()).isEqualTo(3);
        assertThat(client.matrix("ring", List.of(at(0, 0)), List.of(at(3, 0))).get().getCosts())
            .containsExactly(List.of(3.0));
        assertThat(List.of(login, client).toString()).doesNotContain(SECRET);
      }
    }
  }

  @Test
  void aClientWithNoRightToQueryAnswersCanStillAskForRoutes() throws Exception {
    Cluster login = secured.asNewUser("older").withPrefix(PREFIX);
    succeed(administrator, "topics", "--create", "--partitions=2", "--client-principal=User:older");
    var right =
        new AclBindingFilter(
            new ResourcePatternFilter(
                ResourceType.TOPIC, login.topics().queryAnswers(), PatternType.ANY),
            new AccessControlEntryFilter(
                "User:older", null, AclOperation.ANY, AclPermissionType.ANY));
    assertThat(secured.admin.deleteAcls(List.of(right)).all().get()).isNotEmpty();
    secured.awaitBroker();

    try (var client = WayfieldClient.connect(login)) {
      client.sendChange(change("'map':'older'," + RING)).get();
      assertThat(client.route("a", "older", at(0, 0), at(3, 0)).get().getCost()).isEqualTo(3);
      assertThatThrownBy(client.matrix("older", List.of(at(0, 0)), List.of(at(3, 0)))::get)
          .hasMessageContaining("site.query-answers");
    }
  }

  @Test
  void theServicesAclsLetItAbortALostInstancesTransactionButNoNeighboursIds() throws Exception {
    Cluster neighbour = administrator.withPrefix(PREFIX + "service.");
    succeed(neighbour, "topics", "--create", "--partitions=1");
    secured.awaitBroker();

    try (Admin admin = Admin.create(service.adminSettings())) {
      admin.fenceProducers(List.of(service.serviceGroup() + "@lost-1")).all().get();
      var theirs = List.of(neighbour.serviceGroup() + "@lost-1");
      assertThatThrownBy(admin.fenceProducers(theirs).all()::get)
          .hasCauseInstanceOf(TransactionalIdAuthorizationException.class);
      assertThat(admin.listTopics().names().get())
          .isNotEmpty()
          .noneMatch(topic -> topic.startsWith(neighbour.topics().prefix()));
      assertThat(admin.listGroups().all().get()).hasSize(1);
    }
  }

  @Test
  void aWrongPasswordIsNamed() {
    for (Cluster login : List.of(service, fleet)) {
      String line = login.settings().get("sasl.jaas.config").toString();
      Cluster wrong = login.withSettings(Map.of("sasl.jaas.config", line.replace("pa55", "old")));
      assertRefused(wrong, ExitStatus.OUT_OF_REACH, "Kafka refuses the login", "tail");
      assertThat(Cli.runAt(wrong, "doctor").status()).isEqualTo(ExitStatus.OUT_OF_REACH);
    }
    String url = secured.gate.url().replace("//", "//fleet:old-" + SECRET + "@");
    Cluster inUrl = service.withSettings(Map.of("schema.registry.url", url));
    assertRefused(inUrl, ExitStatus.OUT_OF_REACH, "refuses our credentials (HTTP 401)", "serve");
    assertRefused(withOAuth("old-" + SECRET), ExitStatus.OUT_OF_REACH, "gave no token", "tail");
  }

  @Test
  void aCertificateThatIsNotTrustedOrCannotBeReadIsNamed() {
    TestCertificate other = secured.robotCertificate;
    String notTrusted = "shows a certificate that is not trusted";
    assertRefused(
        fleet.withSettings(other.trusted("")),
        ExitStatus.OUT_OF_REACH,
        "Kafka " + notTrusted,
        "tail");
    assertRefused(
        fleet
            .withSettings(other.trusted("schema.registry."))
            .withSettings(Map.of("max.retries", 0)),
        ExitStatus.OUT_OF_REACH,
        secured.gate.url() + " " + notTrusted,
        "tail");
    assertRefused(
        fleet.withSettings(Map.of("ssl.truststore.location", folder.resolve("none.pem"))),
        ExitStatus.BAD_INPUT,
        "none.pem: no such file",
        "tail");
    assertRefused(
        secured.asRobot().withSettings(Map.of("ssl.keystore.password", "old-" + SECRET)),
        ExitStatus.BAD_INPUT,
        "password was incorrect",
        "tail");
  }

  @Test
  void aPrincipalWithNoAclsOrAClientsIsToldWhatItLacks() throws Exception {
    Cluster stranger = secured.asNewUser("stranger").withPrefix(PREFIX);
    assertDenied(stranger, "the use of the topic site.dead-letters", "tail");
    assertDenied(stranger, "the use of the topic site.map-changes", "map", "list");
    assertDenied(
        fleet,
        "the use of the topics site.checkpoints, site.journal and",
        "serve",
        "--http-port=0");
    assertDenied(fleet, "the use of the topic site.journal", "record", "-o", folder.resolve("no"));
    Path events = Files.writeString(folder.resolve("denied.jsonl"), EVENTS);
    assertDenied(stranger, "", "send", events);

    Cli.Result report = Cli.runAt(fleet, "doctor");
    assertThat(report.status()).isEqualTo(ExitStatus.NEGATIVE);
    assertThat(report.out())
        .containsPattern("FAIL +acls .* Write, DescribeConfigs on the topics site.dead-letters")
        .containsPattern("FAIL +transactions .* begin with site.service@")
        .containsPattern("FAIL +service .* Read on the group site.service");
  }

  @ParameterizedTest
  @CsvSource({
    "TOPIC, WRITE, dead-letters, Write on the topic partial.dead-letters",
    "TOPIC, READ, queries, Read on the topic partial.queries",
    "GROUP, READ, service, the use of the group partial.service",
    "TRANSACTIONAL_ID, WRITE, service@, the use of the service's transactional ids"
  })
  void aServiceThatLacksOneAclStopsAndNamesIt(
      ResourceType type, AclOperation operation, String name, String sentence) throws Exception {
    String prefix = "partial.";
    // This also gives back the ACL that the case before took.
    succeed(
        administrator.withPrefix(prefix),
        "topics",
        "--create",
        "--partitions=1",
        "--service-principal=User:CN=robot");
    var one =
        new AclBindingFilter(
            new ResourcePatternFilter(type, prefix + name, PatternType.ANY),
            new AccessControlEntryFilter(null, null, operation, AclPermissionType.ANY));
    assertThat(secured.admin.deleteAcls(List.of(one)).all().get()).hasSize(1);
    secured.awaitBroker();

    Cluster lacking = secured.asRobot().withPrefix(prefix);
    assertThat(Cli.runAt(lacking, "doctor").status()).isEqualTo(ExitStatus.NEGATIVE);
    Cli.Result served = Cli.runAt(lacking, "serve", "--http-port=0", "--state-dir=" + folder);
    assertThat(served.err()).contains("Kafka denies this principal " + sentence).hasLineCount(1);
    assertThat(served.status()).isEqualTo(ExitStatus.OUT_OF_REACH);
  }

  @Test
  void theDoctorNamesTheRightsThatAnUpgradeFromBeforeQueriesLacks() throws Exception {
    Cluster old = administrator.withPrefix("old.");
    succeed(
        old,
        "topics",
        "--create",
        "--partitions=1",
        "--service-principal=User:CN=robot",
        "--client-principal=User:fleet");
    List<String> added = List.of(old.topics().queries(), old.topics().queryAnswers());
    secured.admin.deleteTopics(added).all().get();
    secured
        .admin
        .deleteAcls(
            added.stream()
                .map(
                    topic ->
                        new AclBindingFilter(
                            new ResourcePatternFilter(ResourceType.TOPIC, topic, PatternType.ANY),
                            AccessControlEntryFilter.ANY))
                .toList())
        .all()
        .get();
    secured.awaitBroker();

    assertThat(Cli.runAt(secured.asRobot().withPrefix("old."), "doctor").out())
        .containsPattern(
            "FAIL +acls .* Read, Write, DescribeConfigs on the topics old.queries, old.query-answers");
    assertThat(Cli.runAt(fleet.withPrefix("old."), "doctor", "--as=client").out())
        .contains("Write on the topic old.queries", "Read on the topic old.query-answers");
  }

  @Test
  void aClientThatMayNotReadSnapshotsListsMapsWhileTheirHistoryIsWhole() throws Exception {
    Cluster own = administrator.withPrefix("history.");
    succeed(own, "topics", "--create", "--partitions=1", "--client-principal=User:fleet");
    try (var site = new TestDeployment(own, ServiceOptions.DEFAULTS)) {
      site.start(folder);
      site.apply(change("'map':'ring'," + RING));
    }
    var onSnapshots =
        new AclBindingFilter(
            new ResourcePatternFilter(ResourceType.TOPIC, "history.map-snapshots", PatternType.ANY),
            AccessControlEntryFilter.ANY);
    assertThat(secured.admin.deleteAcls(List.of(onSnapshots)).all().get()).hasSize(1);
    secured.awaitBroker();
    Cluster reader = fleet.withPrefix("history.");
    assertThat(succeed(reader, "map", "list")).contains("ring");

    var changes = new TopicPartition(own.topics().mapChanges(), 0);
    secured.admin.deleteRecords(Map.of(changes, RecordsToDelete.beforeOffset(1))).all().get();
    assertDenied(reader, "Read on the topic history.map-snapshots", "map", "list");
  }

  @Test
  void aServiceThatMayNotCreateAMissingTopicSaysWhoCan() throws Exception {
    Cluster early = administrator.withPrefix("early.");
    String script = succeed(early, "topics", "--service-principal=User:CN=robot");
    KafkaTools.run(script.substring(script.indexOf("kafka-acls.sh")));
    secured.awaitBroker();
    assertRefused(
        secured.asRobot().withPrefix("early."),
        ExitStatus.OUT_OF_REACH,
        "has no topic early.journal, and this principal may not create it",
        "serve",
        "--http-port=0");
  }

  @Test
  void everyTopicGetsTheCopiesAskedForAndTheDoctorMissesALostOne() throws Exception {
    Cluster copied = administrator.withPrefix("copied.");
    Object[] create = {"topics", "--create", "--json", "--partitions=1", "--replication-factor=2"};
    assertRefused(copied, ExitStatus.BAD_INPUT, "replication factor of 2", create);
    try (AutoCloseable second = secured.addBroker()) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> secured.admin.describeCluster().nodes().get().size() == 2);
      List<String> names =
          Cli.runAt(copied, create).json().get(0).get("topics").findValuesAsText("name");
      assertThat(secured.admin.describeTopics(names).allTopicNames().get())
          .containsKey("copied.service-planner-changelog")
          .allSatisfy((name, topic) -> assertThat(topic.partitions().get(0).replicas()).hasSize(2));
      assertThat(succeed(administrator, "doctor")).contains("one broker alone holds");
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> assertThat(Cli.runAt(copied, "doctor").out()).contains("are out of sync"));
  }

  private Cluster withOAuth(String secret) {
    return fleet.withSettings(
        Map.of(
            "bearer.auth.credentials.source",
            "OAUTHBEARER",
            "bearer.auth.issuer.endpoint.url",
            secured.gate.url() + "/token",
            "bearer.auth.client.id",
            "fleet",
            "bearer.auth.client.secret",
            secret));
  }

  private static String succeed(Cluster cluster, Object... command) {
    Cli.Result result = Cli.runAt(cluster, command);
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    assertThat(result.out() + result.err()).doesNotContain(SECRET);
    return result.out();
  }

  private static void assertDenied(Cluster cluster, String what, Object... command) {
    assertRefused(cluster, ExitStatus.OUT_OF_REACH, "Kafka denies this principal " + what, command);
  }

  /** The first line is what a user sees, and {@code --verbose} adds the stack trace. */
  private static void assertRefused(Cluster cluster, int status, String cause, Object... command) {
    Cli.Result result =
        Cli.runAt(cluster, Stream.concat(Stream.of(command), Stream.of("--verbose")).toArray());
    List<String> lines = result.err().lines().toList();
    assertThat(lines.get(0)).startsWith("wayfield: ").contains(cause).doesNotContain("Exception");
    assertThat(lines.get(1)).as("the start of the trace").matches("[\\w.]+: .*");
    assertThat(result.out() + result.err()).doesNotContain(SECRET);
    assertThat(result.status()).isEqualTo(status);
  }
}
