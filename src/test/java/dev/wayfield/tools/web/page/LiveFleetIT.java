package dev.wayfield.tools.web.page;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Topics;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A fleet on a real cluster, in Chromium. */
class LiveFleetIT extends InBrowser {
  @RegisterExtension static final LiveSite SITE = new LiveSite();

  private static final String CORRIDOR =
      "'grid':{'moves':'FOUR','rows':['............','@@@@@@@@@@@@']}";

  @Test
  void anOperatorSendsAMemberToAPlaceOrAGoalAndItKeepsItsSize() throws IOException {
    SITE.defineFloor("yard");
    SITE.edit("yard", "{'op':'GOAL','name':'dock','area':{'places':[{'x':2,'y':8}]}}");
    join("yard", "cart", 2, 2, "");
    SITE.startTrip(
        "yard", "cart", "'coordinated':true,'to':{'x':2,'y':2},'radius':0.9,'lookahead':3");
    SITE.show("yard", 1);
    browser.awaitTrue("state.roster?.shown[0]?.radius === 0.9");
    assertThat(browser.text("#tool-send")).isEmpty();

    browser.click(2.5, 2.5);
    browser.awaitText("#member-facts", "Granted\nnothing");
    browser.find("#send-member").click();
    browser.click(-0.2, 2.5);
    browser.awaitText("#toast", "cart cannot stand there");
    browser.click(12.5, 2.5);
    browser.awaitText("#member-facts", "Granted\n3 places");
    browser.awaitText("#agent-facts", "Goal\n12, 2");
    assertThat(browser.text("#member-facts")).contains("Radius\n0.9");
    assertThat(browser.isPainted(4.5, 3.3)).as("its grant is as wide as it is").isTrue();
    assertThat(browser.isPainted(4.5, 3.5)).isFalse();

    browser.press("d");
    browser.click(2.5, 8.5);
    browser.awaitText("#agent-facts", "Goal\ndock");
  }

  @Test
  void aZoneThatIsDrawnShowsItsUseAndHoldsTheNextMember() throws IOException {
    SITE.define("bridge", CORRIDOR);
    join("bridge", "first", 6, 0, ",'halted':true");
    join("bridge", "second", 2, 0, "");
    SITE.show("bridge", 2);
    browser.press("z");
    browser.drag(3.5, 0.3, 7.5, 0.7);
    browser.awaitText("#fleet-zones", "1 of 1");
    assertThat(browser.text("#fleet-zones")).contains("first");

    SITE.startTrip("bridge", "second", "'coordinated':true,'to':{'x':4,'y':0}");
    browser.awaitText("#fleet-waits", "for first");
    browser.find("#show-lostTime").click();
    browser.awaitText("#fleet-losses", "2, 0");
  }

  @Test
  void aViewerThatStartsLateFindsADeadMemberAndRemovesItOnceConfirmed() throws Exception {
    SITE.define("aisle", CORRIDOR);
    long lastReport = System.currentTimeMillis() - Duration.ofHours(3).toMillis();
    join("aisle", "dead", 3, 0, ",'halted':true,'time':" + lastReport);
    join("aisle", "left", 9, 0, "");
    join("aisle", "queued", 2, 0, "");
    SITE.show("aisle", 3);
    browser.awaitText("#fleet-size", "3 members");
    SITE.send("{'type':'position','agent':'left','gone':true}");
    SITE.startTrip("aisle", "queued", "'coordinated':true,'to':{'x':11,'y':0}");
    browser.awaitText("#fleet-size", "2 members");
    browser.awaitTrue("state.roster.counts.jammed");
    Object since = browser.run("return state.roster.waits[0].since");
    deleteEvents();

    var readOnly = new HttpSettings(HttpSettings.LOOPBACK, 0, null, List.of(), true);
    try (Viewer late = Viewer.live(readOnly, SITE.cluster(), InstanceStatus.NONE)) {
      browser.open(late.address() + "#map=aisle&agent=queued");
      browser.awaitText("#member-message", "dead has halted, and there is no way round");
      browser.awaitText("#agent-status", "Jammed");
      browser.awaitTrue("[...state.crowd.agents.keys()].sort().join() === 'dead,queued'");
      assertThat(browser.run("return state.roster.waits[0].since")).isEqualTo(since);
      assertThat(browser.text("#member-facts")).contains("Goal\n11, 0");
      assertThat(browser.text("#member-actions")).isEmpty();
      browser.press("d");
      assertThat(browser.run("return state.tool")).isEqualTo("select");
      browser.leave();
    }

    try (Viewer late =
        Viewer.live(TestHttpSettings.loopback(0), SITE.cluster(), InstanceStatus.NONE)) {
      browser.open(late.address() + "#map=aisle&agent=dead");
      browser.awaitText("#member-facts", "3 h ago");
      browser.find("#remove-member").click();
      browser.awaitText("#confirm-text", "It last reported 3 h ago.");
      browser.find("#confirm-no").click();
      // This reaches the coordinator after any removal would have.
      join("aisle", "dead", 3, 0, ",'halted':true,'time':" + (lastReport + 1));
      browser.awaitTrue("state.agent.positionTime === " + (lastReport + 1));
      assertThat(browser.run("return state.roster.waits[0].since")).isEqualTo(since);

      browser.find("#remove-member").click();
      browser.find("#confirm-yes").click();
      browser.awaitText("#fleet-size", "1 member");
      browser.awaitTrue("!state.roster.waits.length && !state.crowd.agents.has('dead')");
      browser.leave();
    }
  }

  private static void join(String map, String agent, int x, int y, String more) throws IOException {
    SITE.send(
        "{'type':'position','agent':'%s','map':'%s','at':{'x':%d,'y':%d},'coordinated':true%s}",
        agent, map, x, y, more);
  }

  /** As retention does, so that only what the planners store is left of the fleet. */
  private static void deleteEvents() throws Exception {
    Topics topics = SITE.cluster().topics();
    List<String> names =
        List.of(
            topics.agentPositions(),
            topics.routeRequests(),
            topics.nextSteps(),
            topics.fullPaths());
    try (Admin admin = Admin.create(SITE.cluster().adminSettings());
        var scanner = new TopicScanner(SITE.cluster())) {
      Map<TopicPartition, RecordsToDelete> all =
          names.stream()
              .flatMap(name -> scanner.partitionsOf(name).stream())
              .collect(
                  toMap(partition -> partition, partition -> RecordsToDelete.beforeOffset(-1)));
      admin.deleteRecords(all).all().get();
    }
  }
}
