package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.FormatMethod;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.web.HttpCall;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The real service and its viewer on the shared broker, for the tests of one class. */
public final class LiveSite implements BeforeAllCallback, AfterAllCallback {
  private Cluster cluster;
  private WayfieldService service;
  private Viewer viewer;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    // Skips the class before anything is started, if there is no browser.
    Browser.shared();
    cluster = SharedCluster.withFreshPrefix();
    service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS.withPartitions(2));
    service.awaitReady();
    viewer = Viewer.live(TestHttpSettings.loopback(0), cluster, InstanceStatus.NONE);
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    for (AutoCloseable opened : new AutoCloseable[] {viewer, service}) {
      if (opened != null) {
        opened.close();
      }
    }
  }

  public Cluster cluster() {
    return cluster;
  }

  public Viewer viewer() {
    return viewer;
  }

  /** Sends an event in the JSON form, with ' for ". A map change must be accepted. */
  @FormatMethod
  public void send(String json, Object... values) throws IOException {
    HttpCall call = HttpCall.post(viewer, "/api/events", String.format(json, values));
    assertThat(call.status()).as(call.body()).isIn(200, 202);
    assertThat(call.json().path("accepted").asBoolean(true)).as(call.body()).isTrue();
  }

  public void define(String map, String definition) throws IOException {
    send("{'type':'map-change','map':'%s','define':{%s}}", map, definition);
  }

  /** An open grid of 16 by 10 cells, with four moves. */
  public void defineFloor(String map) throws IOException {
    String rows = String.join(",", Collections.nCopies(10, "'" + ".".repeat(16) + "'"));
    define(map, "'grid':{'moves':'FOUR','rows':[" + rows + "]}");
  }

  public void edit(String map, String edits) throws IOException {
    send("{'type':'map-change','map':'%s','edits':[%s]}", map, edits);
  }

  public void move(String map, String agent, double x, double y) throws IOException {
    send("{'type':'position','agent':'%s','map':'%s','at':{'x':%s,'y':%s}}", agent, map, x, y);
  }

  public void startTrip(String map, String agent, String fields) throws IOException {
    send("{'type':'request','agent':'%s','map':'%s','follow':true,%s}", agent, map, fields);
  }

  /** Opens the page on a map, and waits until it shows this many agents. */
  public void show(String map, int agents) {
    Browser.shared().open(viewer.address() + "#map=" + map);
    Browser.shared()
        .awaitTrue("state.shape && state.crowd.cursor && state.crowd.agents.size === " + agents);
  }

  public void showAgent(String map, String agent) {
    Browser.shared().open(viewer.address() + "#map=" + map + "&agent=" + agent);
    Browser.shared().awaitTrue("state.shape && state.agent?.latest");
  }
}
