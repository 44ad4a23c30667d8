package dev.wayfield.routing.fleet.jam;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Moves;
import dev.wayfield.map.Profile;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Holds;
import dev.wayfield.routing.fleet.Itinerary;
import dev.wayfield.routing.fleet.JamNotes;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.planner.FleetPlanner;
import dev.wayfield.routing.path.WorkMeter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JamResolverTest {
  private final LiveMap map = TestMaps.live(TestMaps.grid(Moves.FOUR, List.of(".".repeat(60))));
  private final Fleet fleet = new Fleet(map.layout());
  private final WorkMeter meter = new WorkMeter();
  private final JamResolver resolver =
      new JamResolver(fleet, new FleetPlanner(fleet, meter), meter);

  @Test
  void aJamWithNoSolutionIsSearchedAgainOnlyWhenSomethingInItChanges() {
    Member a = add(1, 29, 59);
    Member b = add(2, 30, 0);
    fleet.waitFor(a, b, null);
    fleet.waitFor(b, a, null);
    a.notes().jam().setImpasse(JamNotes.Impasse.STALE);
    b.notes().jam().setImpasse(JamNotes.Impasse.STALE);

    assertThat(workOfRound()).isGreaterThan(1000);
    assertThat(a.waiting().reason()).contains("no room to pass");
    fleet.setNow(3_600_000);
    assertThat(workOfRound()).isLessThan(10);

    fleet.halt(b, spot(30));
    workOfRound();
    assertThat(a.waiting().reason()).contains("has halted");
  }

  private long workOfRound() {
    long before = meter.total();
    resolver.round(() -> true);
    return meter.total() - before;
  }

  private Member add(int number, int from, int to) {
    List<Spot> route =
        IntStream.rangeClosed(0, Math.abs(to - from))
            .mapToObj(i -> spot(from + i * Integer.signum(to - from)))
            .toList();
    var itinerary = new Straight(map.network(Profile.POINT), route);
    var member =
        new Member(
            "r" + number,
            number,
            new Member.Traits(null, 0, 0, 0),
            Holds.at(spot(from)),
            itinerary);
    fleet.add(member);
    fleet.setGoal(member, spot(to).node());
    return member;
  }

  private Spot spot(int x) {
    return Spot.at(map.layout(), TestMaps.cell(map, x, 0), null);
  }

  private record Straight(Network network, List<Spot> route) implements Itinerary {
    @Override
    public Network withoutClosures() {
      return network;
    }

    @Override
    public List<Spot> routeFrom(Spot start, Approach approach) {
      return List.of();
    }

    @Override
    public TurnCosts turns() {
      return null;
    }
  }
}
