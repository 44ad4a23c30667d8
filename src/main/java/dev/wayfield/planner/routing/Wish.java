package dev.wayfield.planner.routing;

import static dev.wayfield.planner.routing.Refusal.invalid;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Spelling;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Network;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.planner.journal.Limit;
import dev.wayfield.search.Algorithm;
import dev.wayfield.search.Heuristic;
import dev.wayfield.search.Searcher;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A request that makes sense, with its names looked up. Every check throws a {@link Refusal}. */
public record Wish(RouteRequest request, String map, Algorithm algorithm, Heuristic heuristic) {
  private static final Map<String, Algorithm> ALGORITHMS =
      byLabel(Algorithm.values(), Algorithm::label);
  private static final Map<String, Heuristic> HEURISTICS =
      byLabel(Heuristic.values(), Heuristic::label);

  /** Checks a new request: against the limits, and for all that can be checked with no map. */
  public static Wish of(RouteRequest request, Settings settings) {
    int maxName = settings.getMaxNameLength();
    checkName("map", request.getMap(), maxName);
    checkName("id", request.getId(), maxName);
    checkName("tag", request.getTag(), maxName);
    checkName("goal", request.getGoal(), maxName);
    checkName("chase", request.getChase(), maxName);
    int via = request.getVia().size();
    if (via > settings.getMaxVia()) {
      throw invalid(Limit.VIA.refusal("via has " + via + " places", settings.getMaxVia()));
    }
    return of(request);
  }

  /** For a request that is past the limits already, which may have been lowered since. */
  public static Wish of(RouteRequest request) {
    String map = request.getMap();
    if (map == null || map.isEmpty()) {
      throw invalid("a request needs a map");
    }
    var wish =
        new Wish(
            request,
            map,
            lookUp("algorithm", request.getAlgorithm(), ALGORITHMS),
            lookUp("heuristic", request.getHeuristic(), HEURISTICS));
    wish.checkGoal();
    wish.checkValues();
    wish.checkShapes();
    wish.checkCombinations();
    return wish;
  }

  /**
   * Checks a new request against its map. A trip under way is spared these: if the map stops
   * suiting its algorithm, it goes on with one that finds equally cheap routes.
   */
  public void checkFor(LiveMap live) {
    if (algorithm == Algorithm.JPS) {
      require(live.layout() instanceof GridLayout, "jps needs a grid; use auto");
      require(live.network().isUniform(), "jps needs all cells to have one factor; use auto");
    } else if (algorithm == Algorithm.POLYANYA) {
      require(live.layout() instanceof MeshLayout, "polyanya needs a mesh; use auto");
      require(live.network().isUniform(), "polyanya needs all polygons to have one factor");
    }
    if (request.getAvoid() != null) {
      try {
        live.layout().areas().select(request.getAvoid(), Op.BLOCK, true);
      } catch (MapException e) {
        throw invalid("avoid: " + e.getMessage());
      }
    }
  }

  public Profile profile(LiveMap live) {
    try {
      return request.getRadius() == 0 ? Profile.POINT : live.layout().profile(request.getRadius());
    } catch (MapException e) {
      throw invalid(String.valueOf(e.getMessage()));
    }
  }

  /** The map as this agent may travel it. */
  public Network network(LiveMap live) {
    return request.getAvoid() == null
        ? live.network(profile(live))
        : live.avoiding(request.getAvoid(), profile(live));
  }

  /** Whether a table may serve it. Naming a heuristic asks for a search. */
  public boolean usesTables() {
    return algorithm.usesTables() && heuristic == Heuristic.AUTO;
  }

  /** Whether its route is just the way down its goal's table, and costs what the table says. */
  public boolean goesStraightDownTables(Layout layout) {
    return request.getVia().isEmpty()
        && request.getAvoid() == null
        && !(layout instanceof MeshLayout)
        && !(layout instanceof GridLayout && request.getSmooth());
  }

  /** Whether its algorithm looks for the cheapest route, and not just for any. */
  public boolean seeksCheapest(Network network) {
    return Searcher.isExact(algorithm, heuristic, network);
  }

  private void checkGoal() {
    int goals =
        (request.getTo() == null ? 0 : 1)
            + (request.getGoal() == null ? 0 : 1)
            + (request.getChase() == null ? 0 : 1);
    require(goals > 0, "a request needs a goal: give one of to, goal and chase");
    require(goals < 2, "a request takes one goal: give only one of to, goal and chase");
    require(!"".equals(request.getGoal()), "goal cannot be empty");
    require(!"".equals(request.getChase()), "chase cannot be empty");
    require(!request.getAgent().equals(request.getChase()), "an agent cannot chase itself");
  }

  private void checkValues() {
    checkNumber("lookahead", request.getLookahead());
    checkNumber("arriveWithin", request.getArriveWithin());
    checkNumber("radius", request.getRadius());
    checkNumber("snap", request.getSnap());
    checkNumber("switchMargin", request.getSwitchMargin());
    require(request.getMinMapVersion() >= 0, "minMapVersion cannot be negative");
    require(request.getAnswer() != AnswerKind.OTHER, "answer must be NEXT_STEP, FULL_PATH or BOTH");
  }

  private void checkShapes() {
    checkPlace("from", request.getFrom());
    checkPlace("to", request.getTo());
    for (Place via : request.getVia()) {
      checkPlace("via", via);
    }
    if (request.getAvoid() != null) {
      try {
        Shapes.check(request.getAvoid());
      } catch (MapException e) {
        throw invalid("avoid: " + e.getMessage());
      }
    }
  }

  private void checkCombinations() {
    if (request.getChase() != null) {
      require(request.getVia().isEmpty(), "a chase cannot have via places");
      require(!request.getPartial(), "a chase cannot be partial");
    }
    if ((algorithm == Algorithm.HUBS || algorithm == Algorithm.HUMAN)
        && (request.getAvoid() != null || request.getRadius() > 0)) {
      throw invalid(algorithm.label() + " takes neither avoid nor radius: its tables are shared");
    }
    if (heuristic != Heuristic.AUTO && !algorithm.takesHeuristic()) {
      throw invalid(algorithm.label() + " takes no heuristic; leave it as auto");
    }
  }

  private static void checkPlace(String field, @Nullable Place place) {
    try {
      if (place != null) {
        Shapes.check(place);
      }
    } catch (MapException e) {
      throw invalid(field + ": " + e.getMessage());
    }
  }

  private static void checkName(String field, @Nullable String name, int maxLength) {
    if (name != null && name.length() > maxLength) {
      throw invalid(
          Limit.NAME_LENGTH.refusal(field + " has " + name.length() + " characters", maxLength));
    }
  }

  private static void checkNumber(String field, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw invalid(field + " is " + value + ", but must be a number of 0 or more");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw invalid(otherwise);
    }
  }

  private static <T> T lookUp(String field, String label, Map<String, T> known) {
    T found = known.get(label);
    if (found == null) {
      String shown = StringUtils.abbreviate(label, 60);
      throw invalid(
          "there is no " + field + " '" + shown + "'; " + Spelling.hint(shown, known.keySet()));
    }
    return found;
  }

  private static <T> Map<String, T> byLabel(T[] values, Function<T, String> label) {
    Map<String, T> byLabel = new LinkedHashMap<>();
    for (T value : values) {
      byLabel.put(label.apply(value), value);
    }
    return byLabel;
  }
}
