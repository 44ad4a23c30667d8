package dev.wayfield.kafka.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.registry.FakeServer.Call;
import dev.wayfield.kafka.registry.FakeServer.Reply;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryClientTest {
  private static final Reply INT_SCHEMA = new Reply(200, "{\"schema\":\"\\\"int\\\"\"}");
  private static final String ANN = "Basic YW5uOnNlY3JldA=="; // ann:secret

  private static RegistryClient client(String urls, String... namesAndValues) {
    Map<String, String> settings = new HashMap<>();
    settings.put("schema.registry.url", urls);
    settings.put("retries.wait.ms", "1");
    settings.put("http.call.timeout.ms", "60000");
    settings.put("http.read.timeout.ms", "60000");
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return new RegistryClient(settings);
  }

  private static Schema.Type fetch(RegistryClient client) {
    return client.schema(new SchemaId.Serial(7), "t-value").getType();
  }

  @Test
  void movesOnToTheNextServerAndStaysThere() throws Exception {
    try (var failing = new FakeServer(call -> new Reply(503, "busy"));
        var working = new FakeServer(call -> INT_SCHEMA)) {
      RegistryClient client = client(failing.url() + ", " + working.url() + "/apis/ccompat/v6/");
      assertThat(List.of(fetch(client), fetch(client))).containsOnly(Schema.Type.INT);
      assertThat(failing.calls).hasSize(1);
      assertThat(working.calls.get(0).uri())
          .isEqualTo("/apis/ccompat/v6/schemas/ids/7?subject=t-value");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "408,3", "429,3", "500,3", "502,3", "503,3", "504,3", "401,1", "403,1", "302,1", "200,1"
  })
  void noFaultOfTheRegistryCondemnsARecord(int status, int tries) throws Exception {
    try (var server = new FakeServer(call -> new Reply(status, "<html>"))) {
      assertThatThrownBy(() -> fetch(client(server.url(), "schema.registry.max.retries", "2")))
          .isInstanceOf(RegistryUnavailableException.class)
          .hasMessageContaining("HTTP " + status);
      assertThat(server.calls).hasSize(tries);
    }
  }

  @Test
  void aProxysNotFoundIsAnOutage() throws Exception {
    try (var proxy = new FakeServer(call -> new Reply(404, "default backend"))) {
      assertThatThrownBy(() -> fetch(client(proxy.url())))
          .isInstanceOf(RegistryUnavailableException.class);
      assertThatThrownBy(() -> client(proxy.url()).checkReachable())
          .hasMessageContaining("check the URL");
    }
  }

  @Test
  void aRegistryThatIsTooOldForGuidsMakesSuchRecordsUnreadable() throws Exception {
    try (var old =
        new FakeServer(call -> new Reply(call.uri().equals("/config") ? 200 : 404, "{}"))) {
      var guid = new SchemaId.Guid(new UUID(1, 2));
      assertThatThrownBy(() -> client(old.url()).schema(guid, null))
          .isInstanceOf(UnreadableRecordException.class);
    }
  }

  @Test
  void aSilentServerTimesOutAndThePasswordIsNotShown() throws Exception {
    try (var silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      assertThatThrownBy(
              () -> fetch(client("http://ann:secret@" + address, "http.read.timeout.ms", "20")))
          .isInstanceOf(RegistryUnavailableException.class)
          .hasMessage(
              "The schema registry at http://" + address + " is out of reach (no answer in time).");
    }
  }

  @Test
  @Timeout(60)
  void serversThatHangShareOneDeadlineAndLeaveTheLastItsTurn() throws Exception {
    try (var silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        var working = new FakeServer(call -> INT_SCHEMA)) {
      String hung = "http://127.0.0.1:" + silent.getLocalPort();
      String[] noReadTimeout = {"http.read.timeout.ms", "0", "http.call.timeout.ms", "50"};
      assertThatThrownBy(() -> fetch(client(hung + "," + hung, noReadTimeout)))
          .isInstanceOf(RegistryUnavailableException.class)
          .hasMessageContaining("no answer in time");

      noReadTimeout[3] = "4000";
      assertThat(fetch(client(hung + "," + working.url(), noReadTimeout)))
          .isEqualTo(Schema.Type.INT);
    }
  }

  @Test
  void neitherARefusalNorABrokenTokenRepeatsTheSecret() throws Exception {
    try (var server =
        new FakeServer(call -> new Reply(401, "{\"message\":\"" + call.authorization() + "\"}"))) {
      for (String token : List.of("t0ps3cret", "t0p\ns3cret")) {
        String[] bearer = {
          "bearer.auth.credentials.source", "STATIC_TOKEN", "bearer.auth.token", token
        };
        assertThatThrownBy(() -> fetch(client(server.url(), bearer)))
            .hasMessageContaining("bearer.auth")
            .hasMessageNotContaining("s3cret")
            .hasNoCause();
      }
    }
  }

  @Test
  void sendsEachKindOfCredentials() throws Exception {
    String source = "basic.auth.credentials.source";
    String jaas =
        "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"ann\" password=\"secret\";";
    try (var server = new FakeServer(call -> INT_SCHEMA)) {
      fetch(client(server.url()));
      fetch(client(server.url().replace("//", "//ann:s%65cret@")));
      fetch(client(server.url(), source, "USER_INFO", "basic.auth.user.info", "ann:secret"));
      fetch(client(server.url(), source, "SASL_INHERIT", "sasl.jaas.config", jaas));
      fetch(
          client(
              server.url(),
              "bearer.auth.credentials.source",
              "STATIC_TOKEN",
              "bearer.auth.token",
              "t0"));
      assertThat(server.calls)
          .extracting(Call::authorization)
          .containsExactly(null, ANN, ANN, ANN, "Bearer t0");
    }
  }

  @Test
  void fetchesAnOAuthTokenOnceWhileItLasts() throws Exception {
    try (var issuer =
            new FakeServer(
                call -> new Reply(200, "{\"access_token\":\"t1\",\"expires_in\":3600}"));
        var server = new FakeServer(call -> INT_SCHEMA)) {
      RegistryClient client =
          client(
              server.url(),
              "bearer.auth.credentials.source",
              "OAUTHBEARER",
              "bearer.auth.issuer.endpoint.url",
              issuer.url() + "/token",
              "bearer.auth.client.id",
              "ann",
              "bearer.auth.client.secret",
              "secret",
              "bearer.auth.scope",
              "read write");
      fetch(client);
      fetch(client);
      assertThat(issuer.calls)
          .containsExactly(
              new Call("/token", ANN, "grant_type=client_credentials&scope=read+write"));
      assertThat(server.calls)
          .extracting(Call::authorization)
          .containsExactly("Bearer t1", "Bearer t1");
    }
  }

  @Test
  void checksTheCertificateAndUnlessToldNotToItsHostName(@TempDir Path folder) throws Exception {
    var certificate = TestCertificate.make(folder, "registry", "dns:localhost");
    String prefix = "schema.registry.ssl.";
    String[] trusting = {
      prefix + "truststore.location",
      certificate.keyStore().toString(),
      prefix + "truststore.password",
      TestCertificate.PASSWORD,
      prefix + "truststore.type",
      "PKCS12",
      prefix + "endpoint.identification.algorithm",
      "https"
    };
    try (var server = new FakeServer(certificate.newServer(certificate), call -> INT_SCHEMA)) {
      String byName = server.url().replace("127.0.0.1", "localhost");
      assertThat(fetch(client(byName, trusting))).isEqualTo(Schema.Type.INT);
      assertThatThrownBy(() -> fetch(client(byName, "max.retries", "0")))
          .hasMessageContaining("certification path");
      assertThatThrownBy(() -> fetch(client(server.url(), trusting)))
          .hasMessageContaining("subject alternative names");
      trusting[trusting.length - 1] = "";
      assertThat(fetch(client(server.url(), trusting))).isEqualTo(Schema.Type.INT);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost:8081",
        "ftp://localhost",
        "http://ann:sec ret@localhost",
        "http://localhost,",
        "http://ann:sec/ret@localhost",
        "http://ann:12/ret@localhost",
        "http://ann:sec#ret@localhost",
        "http://ann:sec?ret@localhost",
        "http://ann:sec,ret@localhost",
        "http://ann:secret"
      })
  void refusesABadUrlWithoutRepeatingIt(String url) {
    assertThatThrownBy(() -> client(url))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("schema.registry.url")
        .hasMessageNotContaining("ann")
        .hasNoCause();
  }

  @Test
  void asksTheOtherNodesWhenOneLags() throws Exception {
    try (var lagging = new FakeServer(call -> new Reply(404, "{\"error_code\":40403}"));
        var failing = new FakeServer(call -> new Reply(503, "busy"));
        var current = new FakeServer(call -> INT_SCHEMA)) {
      assertThat(fetch(client(lagging.url() + "," + failing.url() + "," + current.url())))
          .isEqualTo(Schema.Type.INT);

      // A node that is down must not turn each bad id into an outage.
      assertThatThrownBy(() -> fetch(client(lagging.url() + "," + failing.url())))
          .isInstanceOf(UnreadableRecordException.class);
    }
  }

  @Test
  void aNodeThatIsAlwaysSlowGetsMoreTime() throws Exception {
    Function<Call, Reply> slow =
        call -> {
          Backoff.sleep(2_100);
          return INT_SCHEMA;
        };
    try (var server = new FakeServer(slow)) {
      assertThat(fetch(new RegistryClient(Map.of("schema.registry.url", server.url()))))
          .isEqualTo(Schema.Type.INT);
    }
  }

  @Test
  void reachesAHostWithAnUnderscoreInItsName() throws Exception {
    try (var server = new FakeServer(call -> INT_SCHEMA)) {
      var http =
          new RegistryHttp(
              new RegistrySettings(Map.of()),
              Map.of("schema_registry", InetAddress.getLoopbackAddress())::get);
      String url = server.url().replace("127.0.0.1", "schema_registry") + "/x?y=z";
      http.exchange("GET", url, Map.of(), null, System.nanoTime() + TimeUnit.MINUTES.toNanos(1));
      assertThat(server.calls).extracting(Call::uri).containsExactly("/x?y=z");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "value.subject.name.strategy, io.confluent.kafka.serializers.subject.RecordNameStrategy, io.confluent.kafka.serializers.subject.TopicNameStrategy",
    "context.name.strategy, com.example.Contexts, io.confluent.kafka.serializers.context.NullContextNameStrategy",
    "use.schema.id, 7, -1",
    "schema.registry.use.latest.with.metadata, major=2, ''",
    "value.schema.id.serializer, io.confluent.kafka.serializers.schema.id.HeaderSchemaIdSerializer, io.confluent.kafka.serializers.schema.id.PrefixSchemaIdSerializer",
    "rule.executors, encrypt, ''",
    "schema.registry.proxy.host, localhost, ''"
  })
  void refusesAConfluentSettingThatItWouldIgnore(String name, String refused, String usual) {
    assertThatThrownBy(() -> client("http://localhost", name, refused))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(name.replace("schema.registry.", ""));
    assertThat(client("http://localhost", name, usual).urls()).isEqualTo("http://localhost");
  }
}
