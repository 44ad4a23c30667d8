package dev.wayfield.tools.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.tools.web.page.FixedFeed;
import dev.wayfield.tools.web.page.ReadRoutes;
import dev.wayfield.tools.web.server.HttpExchanges;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server's guards and refusals. */
class ViewerTest {
  private static final String TOKEN = "0123456789abcdef+/=";
  private static final AtomicBoolean ready = new AtomicBoolean();
  private static Viewer open;
  private static Viewer locked;

  @BeforeAll
  static void start() throws IOException {
    var feed = new FixedFeed().change("{'map':'m','define':{'grid':{'rows':['...']}}}");
    open = feed.serve(new HttpSettings("127.0.0.1", 0, null, List.of("Routes.example"), true));
    var settings = new HttpSettings("127.0.0.1", 0, TOKEN, List.of(), true);
    locked =
        Viewer.showing(
            settings,
            feed,
            new InstanceStatus() {
              @Override
              public boolean isReady() {
                return ready.get();
              }
            });
  }

  @AfterAll
  static void stop() {
    open.close();
    locked.close();
  }

  @Test
  void servesThePageUnderAPolicyThatAllowsNoOtherHost() throws IOException {
    HttpCall page = HttpCall.get(open, "/");
    assertThat(page.body()).contains("<title>Wayfield</title>");
    assertThat(page.head()).contains("Content-Security-Policy: default-src 'self'");
    assertThat(HttpCall.get(open, "/main.js").head()).contains("javascript");
  }

  @ParameterizedTest
  @CsvSource({
    "Host: localhost:9999, 200",
    "Host: 127.0.0.1, 200",
    "Host: [::1]:80, 200",
    "Host: routes.EXAMPLE:443, 200",
    "Host: other.example, 403",
    "Host: localhost.other.example, 403",
    "Host: 127.0.0.1.other.example, 403",
    "Origin: https://routes.example, 200",
    "Origin: http://other.example, 403",
    "Origin: http://localhost:1, 403",
    "Origin: null, 403",
    "Sec-Fetch-Site: same-origin, 200",
    "Sec-Fetch-Site: same-site, 403",
    "Sec-Fetch-Site: cross-site, 403"
  })
  void checksHostAndOrigin(String header, int status) throws IOException {
    assertThat(HttpCall.get(open, "/api/info", header).status()).isEqualTo(status);
  }

  @Test
  void takesCallsFromItsOwnPageAndLinksFromAnywhere() throws IOException {
    String own = "Origin: http://localhost:" + open.address().getPort();
    assertThat(HttpCall.get(open, "/api/info", own).status()).isEqualTo(200);
    assertThat(HttpCall.get(open, "/", "Sec-Fetch-Site: cross-site").status()).isEqualTo(200);
  }

  @Test
  void needsATokenOnAnyAddressButLoopback() {
    assertThatThrownBy(() -> new HttpSettings("0.0.0.0", 0, null, List.of(), false))
        .hasMessageContaining("needs a token");
    assertThatThrownBy(() -> new HttpSettings("0.0.0.0", 0, "short", List.of(), false))
        .hasMessageContaining("16 or more");
    assertThat(new HttpSettings("0.0.0.0", 0, TOKEN, List.of(), false).toString())
        .doesNotContain(TOKEN);
  }

  @Test
  void servesNothingWithoutTheToken() throws IOException {
    for (String path :
        List.of("/", "/main.js", "/api/info", "/?token=wrong", "/health/../api/info")) {
      assertThat(HttpCall.get(locked, path).status()).as(path).isEqualTo(401);
    }
    assertThat(HttpCall.get(locked, "/api/info", "Authorization: Bearer x").status())
        .isEqualTo(401);
    assertThat(HttpCall.get(locked, "/api/info", "Authorization: Bearer " + TOKEN).status())
        .isEqualTo(200);
  }

  @Test
  void tradesTheTokenInTheAddressForACookie() throws IOException {
    HttpCall login = HttpCall.get(locked, "/?token=" + TOKEN);
    assertThat(login.status()).isEqualTo(303);
    assertThat(login.head()).contains("HttpOnly");
    String cookie = login.head().replaceAll("(?s).*Set-Cookie: ([^;]*);.*", "Cookie: $1");
    assertThat(HttpCall.get(locked, "/api/info", cookie).status()).isEqualTo(200);
  }

  @Test
  void answersProbesWithNoTokenAndByAnyName() throws IOException {
    assertThat(HttpCall.get(locked, "/health/live", "Host: pod-7").body()).isEqualTo("live\n");
    assertThat(HttpCall.get(locked, "/health/ready").status()).isEqualTo(503);
    ready.set(true);
    assertThat(HttpCall.get(locked, "/health/ready").status()).isEqualTo(200);
  }

  @Test
  void isNotLiveBesideAServiceThatHasDied() throws IOException {
    var dead =
        new InstanceStatus() {
          @Override
          public boolean isLive() {
            return false;
          }
        };
    try (var viewer = Viewer.showing(TestHttpSettings.loopback(0), new FixedFeed(), dead)) {
      assertThat(HttpCall.get(viewer, "/health/live").status()).isEqualTo(503);
    }
  }

  @Test
  void keepsMetricsBehindItsToken() throws IOException {
    assertThat(HttpCall.get(locked, "/metrics").status()).isEqualTo(401);
    assertThat(HttpCall.get(locked, "/metrics", "Authorization: Bearer " + TOKEN).head())
        .contains("200 OK", "version=0.0.4");
  }

  @Test
  void writesNothingWhenReadOnly() throws IOException {
    for (String path : List.of("/api/events", "/api/routes")) {
      HttpCall refused = HttpCall.post(open, path, "{'type':'request','agent':'a'}");
      assertThat(refused.status()).isEqualTo(403);
      assertThat(refused.json().get("error").asText()).contains("read-only");
    }
  }

  @Test
  void refusesALargeBodyBeforeItComes() throws IOException {
    String length = "Content-Length: " + (HttpExchanges.MAX_BODY_BYTES + 1);
    assertThat(HttpCall.post(open, "/api/explored", "", length).status()).isEqualTo(413);
  }

  @ParameterizedTest
  @CsvSource({
    "/api/map, 400, is missing",
    "/api/table?map=m, 400, goal",
    "/api/table?map=m&x=a&y=0, 400, must be a number",
    "/api/table?map=m&x=0&y=0&radius=1e9, 400, limit",
    "/api/table?map=m&x=0&y=0&radius=NaN, 400, must be a number",
    "/api/table?map=m&x=0&y=0&radius=-1, 400, 0 or more",
    "/api/nothing, 404, not found"
  })
  void namesWhatIsWrongWithACall(String path, int status, String words) throws IOException {
    HttpCall refused = HttpCall.get(open, path);
    assertThat(refused.status()).isEqualTo(status);
    assertThat(refused.json().get("error").asText()).contains(words);
  }

  @Test
  void saysWhichFlagToChangeWhenThePortIsTaken() {
    assertThatThrownBy(
            () -> new FixedFeed().serve(TestHttpSettings.loopback(open.address().getPort())))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("--http-port");
  }

  @Test
  void stalledCallersHoldAFewRepliesAndHoldUpNothingElse() throws IOException {
    // Its table is far more than a socket's buffers take.
    Grid grid = Grid.newBuilder().setRows(Collections.nCopies(1024, ".".repeat(1024))).build();
    var feed = new FixedFeed().define("m", MapDefinition.newBuilder().setGrid(grid).build());
    List<Socket> stalled = new ArrayList<>();
    try (Viewer viewer = feed.serve(TestHttpSettings.loopback(0))) {
      for (int i = 0; i < ReadRoutes.LARGE_REPLIES; i++) {
        stalled.add(HttpCall.begin(viewer, "GET /api/table?map=m&x=0&y=0", ""));
        assertThat(stalled.get(i).getInputStream().read()).isEqualTo('H');
      }
      assertThat(HttpCall.get(viewer, "/api/map?map=m").status()).isEqualTo(503);

      feed.change("{'map':'m','edits':[{'op':'BLOCK','area':{'places':[{'x':1,'y':1}]}}]}");
      assertThat(HttpCall.get(viewer, "/api/frame").json().at("/maps/0/version").asInt())
          .isEqualTo(2);
      assertThat(HttpCall.get(viewer, "/health/live").status()).isEqualTo(200);

      for (Socket socket : stalled) {
        socket.close();
      }
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> HttpCall.get(viewer, "/api/map?map=m").status() == 200);
    }
  }
}
