package dev.wayfield.bench;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.List;

/** A planner with one map, fed journal entries as the service would feed it. */
final class PlannerFixture {
  static final String MAP = "map";

  final Planner planner = new Planner(new MemoryStore());
  private final BenchMap map;
  private long version;

  PlannerFixture(BenchMap map, long tableBudgetBytes) {
    this.map = map;
    apply(Settings.newBuilder().setTableBudgetBytes(tableBudgetBytes).build());
    apply(
        new MapChanged(
            ++version,
            MapChange.newBuilder().setMap(MAP).setId("c").setDefine(map.definition).build()));
  }

  RouteRequest.Builder request(long ticket, BenchMap.Pair pair) {
    return RouteRequest.newBuilder()
        .setAgent("agent-" + ticket)
        .setMap(MAP)
        .setFrom(map.layout.place(pair.from()))
        .setTo(map.layout.place(pair.to()));
  }

  List<Answer> ask(long ticket, RouteRequest request) {
    return apply(new Asked(ticket, request, null, null));
  }

  List<Answer> move(long ticket, Place to) {
    return apply(new Moved(ticket, Positions.of("agent", MAP, to, 0L, false)));
  }

  /** Applies an edit, and the ticks that it takes until all its answers are made. */
  List<Answer> edit(Edit edit) {
    var change = MapChange.newBuilder().setMap(MAP).setId("c").setEdits(List.of(edit)).build();
    List<Answer> answers = new ArrayList<>(apply(new MapChanged(++version, change)));
    while (planner.nextDeadline() <= 0) {
      answers.addAll(apply(new Tick()));
    }
    return answers;
  }

  List<Answer> apply(Object body) {
    return planner.apply(new JournalEntry(0L, body));
  }

  static Edit edit(Op op, String name, double factor, List<Place> places) {
    Area area = op == Op.LIFT ? null : new Area(places, null, List.of(), List.of(), null, null);
    return Edit.newBuilder().setOp(op).setArea(area).setFactor(factor).setName(name).build();
  }
}
