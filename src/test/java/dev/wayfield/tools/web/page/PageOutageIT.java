package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import dev.wayfield.tools.embedded.EmbeddedCluster;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.web.HttpCall;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page while its server, Kafka, the registry or the service is down, and afterwards. */
class PageOutageIT extends InBrowser {
  private static final String FLOOR =
      "{'type':'map-change','map':'floor','define':{'grid':{'rows':['......','......']}}}";

  @Test
  void saysInWordsWhenThereIsNoMapOrNoServerAndRecovers() throws IOException {
    var feed = new FixedFeed();
    int port;
    try (Viewer viewer = feed.serve(TestHttpSettings.loopback(0))) {
      port = viewer.address().getPort();
      browser.open(viewer.address().toString());
      browser.awaitText("#notice", "No maps yet");
      assertThat(browser.consoleErrors()).isEmpty();
    }
    browser.awaitText("#notice", "Disconnected");
    browser.press("/", "r1");
    browser.awaitText("#toast", "The server does not answer.");

    feed.change(FLOOR);
    try (Viewer unused = feed.serve(TestHttpSettings.loopback(port))) {
      browser.awaitTrue("state.shape");
      assertThat(browser.text("#notice")).isEmpty();
      assertThat(browser.text("#maps")).contains("floor");
      leaveAfterFailedCalls();
    }
  }

  @Test
  void warnsOfAServerThatHangs() throws IOException {
    var feed = new FixedFeed().change(FLOOR);
    try (Viewer viewer = feed.serve(TestHttpSettings.loopback(0))) {
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.shape");
      // Every frame needs this lock. The page's own timers say which came first.
      synchronized (feed.agents) {
        String after =
            "await new Promise(done => setTimeout(done, 4500)); return document.querySelector('#link').innerText";
        assertThat(browser.run(after)).isEqualTo("Not responding");
      }
      browser.awaitText("#link", "Live");
      assertThat(browser.text("#warning")).isEmpty();
      browser.leave();
    }
  }

  @Test
  void namesTheServiceOrTheRegistryWhileItIsDown(@TempDir Path folder) throws IOException {
    Path schemas = folder.resolve("schemas.json");
    DevelopmentRegistry registry = DevelopmentRegistry.start(0, schemas);
    Cluster cluster =
        SharedCluster.withFreshPrefix().withSettings(Map.of("schema.registry.url", registry.url()));
    ServiceOptions options = ServiceOptions.DEFAULTS.withPartitions(1);
    try (var site = new TestDeployment(cluster, options);
        Viewer viewer = Viewer.live(TestHttpSettings.loopback(0), cluster, InstanceStatus.NONE)) {
      WayfieldService first = site.start(folder);
      HttpCall.post(viewer, "/api/events", FLOOR);
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.shape");

      registry.close();
      browser.awaitText("#link", "Registry is down");
      assertThat(browser.text("#warning")).contains(registry.url());
      registry = DevelopmentRegistry.start(URI.create(registry.url()).getPort(), schemas);
      browser.awaitText("#link", "Live");

      first.close();
      browser.awaitText("#link", "Service is down");
      browser.press("r");
      browser.click(0.5, 0.5);
      browser.click(5.5, 0.5);
      browser.awaitText("#agent-status", "Asking");
      browser.press("c");
      browser.click(3.5, 1.5);
      browser.awaitText("#confirm", "The service is not running");
      browser.find("#confirm-yes").click();

      site.start(folder);
      browser.awaitText("#overlays", "closure-1");
      browser.awaitText("#agent-status", "OK");
      browser.awaitText("#link", "Live");
      leaveAfterFailedCalls();
    } finally {
      registry.close();
    }
  }

  @Test
  void saysThatKafkaIsDownSendsNothingAndRecovers(@TempDir Path folder) throws IOException {
    EmbeddedCluster kafka = EmbeddedCluster.start(0, 0, folder.resolve("data"));
    int kafkaPort = URI.create("kafka://" + kafka.bootstrapServers()).getPort();
    int registryPort = URI.create(kafka.registryUrl()).getPort();
    Cluster cluster = kafka.cluster();
    try (Viewer viewer = Viewer.live(TestHttpSettings.loopback(0), cluster, InstanceStatus.NONE)) {
      try (var site = new TestDeployment(cluster, ServiceOptions.DEFAULTS.withPartitions(1))) {
        site.start(folder);
        HttpCall.post(viewer, "/api/events", FLOOR);
      }
      browser.open(viewer.address().toString());
      browser.awaitTrue("state.shape");

      kafka.close();
      browser.awaitText("#notice", "Kafka is down");
      browser.press("c");
      browser.click(0.5, 0.5);
      browser.awaitText("#toast", "Nothing was sent");

      kafka = EmbeddedCluster.start(kafkaPort, registryPort, folder.resolve("data"));
      HttpCall.post(
          viewer,
          "/api/events",
          "{'type':'position','agent':'r1','map':'floor','at':{'x':1,'y':1}}");
      browser.awaitTrue(
          "state.crowd.agents.size === 1 && document.querySelector('#notice').hidden");
      leaveAfterFailedCalls();
    } finally {
      kafka.close();
    }
  }
}
