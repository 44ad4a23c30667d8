package dev.wayfield.tools.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.kafka.registry.RegistryClient;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DevelopmentRegistryTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String A = "{'name':'a','type':'int'}";
  private static final String B = "{'name':'b','type':'int'}";
  private static final String B_OPTIONAL = "{'name':'b','type':'int','default':0}";

  @TempDir Path folder;
  private DevelopmentRegistry registry;

  private record Reply(int status, JsonNode body) {}

  @BeforeEach
  void start() throws Exception {
    registry = DevelopmentRegistry.start(0, folder.resolve("schemas.json"));
  }

  @AfterEach
  void stop() {
    registry.close();
  }

  private Reply call(String method, String path, String body) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(registry.url() + path))
            .method(method, BodyPublishers.ofString(body));
    var response = HTTP.send(request.build(), BodyHandlers.ofString());
    return new Reply(response.statusCode(), JSON.readTree(response.body()));
  }

  private JsonNode get(String path) throws Exception {
    return call("GET", path, "").body();
  }

  private Reply post(String path, String... fields) throws Exception {
    String schema = "{'type':'record', 'name':'R', 'fields':[" + String.join(",", fields) + "]}";
    var body = JSON.createObjectNode().put("schema", schema.replace('\'', '"')).put("unknown", 1);
    return call("POST", path, body.toString());
  }

  private int register(String subject, String... fields) throws Exception {
    return post("/subjects/" + subject + "/versions?normalize=False", fields)
        .body()
        .path("id")
        .asInt();
  }

  @Test
  void oneTextHasOneIdWhateverItsSpacingButADocMakesANewOne() throws Exception {
    assertThat(register("s", A)).isEqualTo(1);
    assertThat(register("s", A.replace(",", " ,\n"))).isEqualTo(1);
    assertThat(register("other", A)).isEqualTo(1);
    assertThat(register("s", A.replace("}", ",'doc':'x'}"))).isEqualTo(2);
    assertThat(get("/subjects/s/versions")).hasToString("[1,2]");
    assertThat(get("/subjects")).hasToString("[\"other\",\"s\"]");
  }

  @Test
  void servesWhatSerializersAskAlsoAfterARestart() throws Exception {
    register("s", A);
    register("s", A, B_OPTIONAL);
    stop();
    start();
    JsonNode latest = get("/subjects/s/versions/latest");
    assertThat(latest.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("subject", "version", "id", "guid", "schema");
    assertThat(latest.get("id").asInt()).isEqualTo(2);
    assertThat(post("/subjects/s?deleted=True", A, B_OPTIONAL).body()).isEqualTo(latest);
    assertThat(get("/schemas/ids/2?subject=s&fetchMaxId=false").get("schema"))
        .isEqualTo(latest.get("schema"));
    assertThat(get("/schemas/guids/" + latest.get("guid").asText()).get("schema"))
        .isEqualTo(latest.get("schema"));
    assertThat(get("/associations/resources/-/t?resourceType=topic")).hasToString("[]");
    assertThat(get("/config")).hasToString("{\"compatibilityLevel\":\"BACKWARD\"}");
    assertThat(register("new", B)).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"BACKWARD,409,200", "FORWARD,200,409", "FULL,409,409", "NONE,200,200"})
  void holdsASubjectToItsRule(String rule, int addingAField, int droppingOne) throws Exception {
    call("PUT", "/config", "{\"compatibility\":\"" + rule + "\"}");
    register("grows", A);
    register("shrinks", A, B);
    assertThat(
            post("/compatibility/subjects/grows/versions/latest", A, B)
                .body()
                .get("is_compatible")
                .asBoolean())
        .isEqualTo(addingAField == 200);
    assertThat(post("/subjects/grows/versions", A, B).status()).isEqualTo(addingAField);
    assertThat(post("/subjects/shrinks/versions", A).status()).isEqualTo(droppingOne);
  }

  @ParameterizedTest
  @CsvSource({"BACKWARD,200", "BACKWARD_TRANSITIVE,409"})
  void onlyATransitiveRuleLooksPastTheLatestVersion(String rule, int status) throws Exception {
    call("PUT", "/config/s", "{\"compatibility\":\"" + rule + "\"}");
    register("s", A);
    register("s", A, B_OPTIONAL);
    assertThat(post("/subjects/s/versions", A, B).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET  | /subjects/none/versions/latest | ''                       | 404 | 40401
          POST | /subjects/none                 | {"schema":"\\"int\\""}   | 404 | 40401
          GET  | /subjects/s/versions/2         | ''                       | 404 | 40402
          GET  | /schemas/ids/9                 | ''                       | 404 | 40403
          POST | /subjects/s                    | {"schema":"\\"int\\""}   | 404 | 40403
          POST | /subjects/s/versions           | {"schema":"{"}           | 422 | 42201
          POST | /subjects/s/versions           | {}                       | 422 | 42201
          GET  | /subjects/s/versions/first     | ''                       | 422 | 42202
          PUT  | /config                        | {"compatibility":"SOME"} | 422 | 42203
          POST | /subjects/s/versions           | {                        | 400 | 400
          GET  | /exporters                     | ''                       | 404 | 404
          """)
  void refusesWithConfluentsCodes(String method, String path, String body, int status, int code)
      throws Exception {
    register("s", A);
    Reply reply = call(method, path, body);
    assertThat(reply.status()).isEqualTo(status);
    assertThat(reply.body().get("error_code").asInt()).isEqualTo(code);
  }

  @Test
  void aDeletedSubjectIsGoneButItsIdIsNotHandedOutAgain() throws Exception {
    int id = post("/subjects/s/versions", A).body().get("id").asInt();
    new RegistryClient(Map.of("schema.registry.url", registry.url())).deleteSubject("s");
    assertThat(get("/subjects")).isEmpty();
    assertThat(post("/subjects/s/versions", B).body().get("id").asInt()).isNotEqualTo(id);
    assertThat(get("/subjects/s/versions")).hasSize(1);
  }

  @Test
  void willNotHandOutIdsAnewOverADamagedFile() throws Exception {
    Path damaged = Files.writeString(folder.resolve("damaged.json"), "{\"versions\":[");
    assertThatThrownBy(() -> DevelopmentRegistry.start(0, damaged))
        .hasMessageContaining("is damaged");
  }
}
