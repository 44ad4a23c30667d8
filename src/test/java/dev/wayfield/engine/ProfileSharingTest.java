package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What profiles share, and what a change for one of them costs the others. */
class ProfileSharingTest {
  private static final String DOOR =
      "'map':'m','edits':[{'op':'BLOCK','name':'door','area':{'places':[{'x':2,'y':0}]},%s}]";

  private final List<EventRecord> out = new ArrayList<>();
  private final LocalRun run = new LocalRun(out::add);

  @Test
  void profilesThatSeeTheSameMapShareOneTable() {
    startThreeTrips();
    assertThat(stats().tables()).isOne();
    assertThat(stats().tableBuilds()).isOne();

    run.accept(change(DOOR, "'only':['a','b']"));
    assertThat(stats().tables()).isEqualTo(2);

    run.accept(change("'map':'m','edits':[{'op':'LIFT','name':'door'}]"));
    assertThat(stats().tables()).isOne();
    assertThat(stats().tableBuilds()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'only':['a']", "'except':['b','c']"})
  void aChangeForOneProfileRepairsAndEvaluatesNothingForTheOthers(String audience) {
    startThreeTrips();
    Planner.Stats before = stats();
    out.clear();

    run.accept(change(DOOR, audience));
    run.accept(change("'map':'m','edits':[{'op':'LIFT','name':'door'}]"));

    assertThat(out)
        .filteredOn(FullPath.class::isInstance)
        .extracting("agent")
        .containsExactly("a", "a");
    assertThat(stats().tableRepairs()).isEqualTo(before.tableRepairs());
    assertThat(stats().tableBuilds()).isEqualTo(before.tableBuilds() + 1);
    assertThat(stats().tableHits() + stats().tableMisses())
        .as("each evaluation asks for its table once")
        .isEqualTo(before.tableHits() + before.tableMisses() + 2);
  }

  @Test
  void manySizesOfAgentEachBuildTheirNetworkOnce() {
    String row = "'" + ".".repeat(64) + "'";
    run.accept(
        change(
            "'map':'m','define':{'grid':{'rows':[%s]}}",
            String.join(",", Collections.nCopies(64, row))));
    for (int round = 0; round < 3; round++) {
      for (int radius = 1; radius <= 24; radius++) {
        run.accept(
            request(
                "'agent':'a','map':'m','from':{'x':30,'y':30},'to':{'x':33,'y':33},'radius':%d",
                radius));
      }
    }
    assertThat(run.planner().networkBuilds()).isEqualTo(24);
  }

  private void startThreeTrips() {
    run.accept(
        change(
            "'map':'m',%s,'profiles':[{'name':'a'},{'name':'b'},{'name':'c','radius':0.3}],%s",
            JsonEvents.RING,
            "'edits':[{'op':'GOAL','name':'dock','area':{'places':[{'x':3,'y':0}]}}]"));
    for (String name : List.of("a", "b", "c")) {
      run.accept(
          request(
              "'agent':'%s','profile':'%s','map':'m','from':{'x':0,'y':0},'goal':'dock','follow':true",
              name, name));
    }
  }

  private Planner.Stats stats() {
    return run.planner().stats();
  }
}
