package dev.wayfield.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.StoredMember;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The grants that a release had given when it stopped. Its successor may only extend them. */
record KeptGrants(Map<String, List<Place>> byAgent) {
  static KeptGrants in(ClusterDump dump) {
    Map<String, List<Place>> byAgent = new TreeMap<>();
    new StoredRecords(dump)
        .under("planner", "member/", new StoredMember())
        .filter(member -> member.getGranted() > 0)
        .forEach(
            member ->
                byAgent.put(
                    member.getAgent(), member.getPath().subList(1, member.getGranted() + 1)));
    return new KeptGrants(byAgent);
  }

  /** The members must not have moved since the stop. */
  void assertKeptBy(List<EventRecord> outputs) {
    byAgent.forEach(
        (agent, granted) ->
            assertThat(outputs)
                .as("the grants of %s", agent)
                .filteredOn(
                    output ->
                        output instanceof NextStep step
                            && step.getGrant()
                            && step.getAgent().equals(agent))
                .isNotEmpty()
                .allSatisfy(
                    grant ->
                        assertThat(((NextStep) grant).getAhead())
                            .startsWith(granted.toArray(Place[]::new))));
  }
}
