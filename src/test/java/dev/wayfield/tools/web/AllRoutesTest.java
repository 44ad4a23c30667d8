package dev.wayfield.tools.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.tools.web.page.FixedFeed;
import dev.wayfield.tools.web.page.ReadRoutes;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import io.javalin.Javalin;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Walks the routes that the server really has, so a new one is covered as soon as it is added. */
class AllRoutesTest {
  private static final String TOKEN = "0123456789abcdef";
  private static final String BEARER = "Authorization: Bearer " + TOKEN;

  private static ServerSocket noKafka;
  private static Viewer server;
  private static JsonNode document;

  /** No call here gets as far as Kafka, so a socket that says nothing stands in for it. */
  @BeforeAll
  static void start() throws IOException {
    noKafka = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    String address = HttpSettings.LOOPBACK + ":" + noKafka.getLocalPort();
    server =
        Viewer.live(
            new HttpSettings(HttpSettings.LOOPBACK, 0, TOKEN, List.of(), false),
            Cluster.at(address, "http://" + address),
            InstanceStatus.NONE);
    document = HttpCall.get(server, "/api/openapi.json", BEARER).json();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    noKafka.close();
  }

  static List<String> guarded() {
    return server.routes().stream()
        .filter(route -> !route.matches("\\w+ /health/(live|ready)"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("guarded")
  void needsTheTokenAndItsOwnHostAndOrigin(String route) throws IOException {
    assertThat(call(route).status()).isEqualTo(401);
    assertThat(call(route + "/").status()).isEqualTo(401);
    assertThat(call(route + "?token=" + TOKEN).status()).isEqualTo(401);
    assertThat(call(route, BEARER + "0").status()).isEqualTo(401);
    assertThat(call(route, BEARER, "Host: other.example").status()).isEqualTo(403);
    assertThat(call(route, BEARER, "Origin: http://other.example").status()).isEqualTo(403);
    if (route.contains(" /api/")) {
      assertThat(call(route, BEARER, "Sec-Fetch-Site: cross-site").status()).isEqualTo(403);
    }
  }

  @Test
  void everyRouteRefusesUnknownParametersAndKnowsJustThoseOfTheDocument() throws IOException {
    for (String route : guarded()) {
      if (route.contains(" /api/")) {
        HttpCall refused = call(route + "?colour=red", BEARER);
        assertThat(refused.status()).as(route).isEqualTo(400);
        String error = refused.json().get("error").asText();
        assertThat(error).as(route).startsWith("Unknown parameter 'colour'");
        if (!operation(route).isMissingNode()) {
          List<String> documented = parameters(route);
          assertThat(StringUtils.substringBetween(error, "takes ", ".").split(", ", -1))
              .as(route)
              .containsExactlyInAnyOrderElementsOf(
                  documented.isEmpty() ? List.of("none") : documented);
        }
      }
    }
  }

  @Test
  void refusesAParameterThatIsRepeatedOrCannotBeDecoded() throws IOException {
    assertThat(call("POST /api/routes?format=json&format=geojson", BEARER).body())
        .contains("more than once");
    assertThat(call("GET /api/answers?agent=a&tag=100%", BEARER).body()).contains("%25");
  }

  @Test
  void theDocumentHasEveryRouteButThoseOfThePage() {
    Set<String> documented = new TreeSet<>();
    document
        .get("paths")
        .properties()
        .forEach(
            path ->
                path.getValue()
                    .fieldNames()
                    .forEachRemaining(
                        method ->
                            documented.add(method.toUpperCase(Locale.ROOT) + " " + path.getKey())));
    Set<String> served = new TreeSet<>(server.routes());
    served.removeIf(route -> route.startsWith("HEAD /health/"));
    Javalin page =
        Javalin.create(
            config ->
                new ReadRoutes(new FixedFeed(), InstanceStatus.NONE, true).addTo(config.routes));
    page.unsafe
        .internalRouter
        .allHttpHandlers()
        .forEach(
            handler -> served.remove(handler.endpoint.method.name() + " " + handler.endpoint.path));

    assertThat(documented).isEqualTo(served);
  }

  @Test
  void theDocumentIsValidOpenApi() {
    SwaggerParseResult parsed =
        new OpenAPIV3Parser().readContents(document.toString(), null, new ParseOptions());

    assertThat(parsed.getMessages()).isEmpty();
    assertThat(parsed.isOpenapi31()).isTrue();
    assertThat(document.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
  }

  @Test
  void theManualNamesEveryRouteOfTheDocument() throws IOException {
    String manual = Files.readString(Path.of("docs/reference/http.md"));
    for (String route : server.routes()) {
      if (route.contains(" /api/") && !operation(route).isMissingNode()) {
        assertThat(manual).contains("`" + route + "`");
      }
    }
  }

  private static JsonNode operation(String route) {
    String[] parts = route.split(" ", -1);
    return document.get("paths").path(parts[1]).path(parts[0].toLowerCase(Locale.ROOT));
  }

  private static List<String> parameters(String route) {
    return operation(route)
        .path("parameters")
        .valueStream()
        .map(
            parameter ->
                parameter.has("$ref")
                    ? document.at(parameter.get("$ref").asText().substring(1))
                    : parameter)
        .filter(parameter -> parameter.get("in").asText().equals("query"))
        .map(parameter -> parameter.get("name").asText())
        .toList();
  }

  private static HttpCall call(String line, String... headers) throws IOException {
    return HttpCall.finish(HttpCall.begin(server, line, "", headers));
  }
}
