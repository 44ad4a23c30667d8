package dev.wayfield.engine.router;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Area;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.text.Spelling;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.heuristic.Heuristic;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds what makes a request {@code INVALID}. Of several faults, it reports the first. */
public final class RequestValidator {
  static final Map<String, Algorithm> ALGORITHMS = byLabel(Algorithm.values(), Algorithm::label);
  static final Map<String, Heuristic> HEURISTICS = byLabel(Heuristic.values(), Heuristic::label);

  private static final int MAX_LABEL_SHOWN = 60;

  private final RouteRequest request;
  private @Nullable Refusal firstFault;

  private RequestValidator(RouteRequest request) {
    this.request = request;
  }

  /** Checks a new request against the limits, and for all else that needs no map. */
  public static Optional<Refusal> check(RouteRequest request, Settings settings) {
    var validator = new RequestValidator(request);
    validator.checkLimits(settings);
    validator.checkNames();
    validator.checkGoal();
    validator.checkValues();
    validator.require(
        !(request.getCoordinated() && settings.getAtLeastOnce()),
        "the service runs with --at-least-once, which could repeat an old grant, so it coordinates no fleet");
    // These take time for each via, and need the names to be known.
    if (validator.firstFault == null) {
      validator.checkShapes();
      validator.checkCombinations(ValidatedRequest.of(request));
    }
    return validator.result();
  }

  /**
   * Checks a request against its map.
   *
   * @param isNew false for a trip that is under way, of which only the agent is checked. If the map
   *     stops suiting its algorithm, it goes on with one that finds equally cheap routes.
   */
  public static Optional<Refusal> check(ValidatedRequest validated, LiveMap map, boolean isNew) {
    var validator = new RequestValidator(validated.request());
    validator.checkWith("", () -> checkAgent(validated.agent(map), map.layout()));
    validator.require(
        !(validated.request().getCoordinated() && map.layout() instanceof MeshLayout),
        "a fleet needs a grid or a graph");
    if (isNew && validator.firstFault == null) {
      validator.checkAlgorithm(validated.algorithm(), map);
      Area avoid = validated.request().getAvoid();
      if (avoid != null) {
        validator.checkWith(
            "avoid: ",
            () -> map.layout().areas().select(map.groundOf(avoid, true), Op.BLOCK, true));
        validator.checkWith("avoid: ", () -> map.layout().areas().checkNear(avoid));
      }
    }
    return validator.result();
  }

  private static void checkAgent(AgentSpec agent, Layout layout) {
    layout.profile(agent);
    TurnCosts.check(layout, agent.turnCost());
  }

  private void checkLimits(Settings settings) {
    int maxLength = settings.getMaxNameLength();
    checkLength("map", request.getMap(), maxLength);
    checkLength("id", request.getId(), maxLength);
    checkLength("tag", request.getTag(), maxLength);
    checkLength("goal", request.getGoal(), maxLength);
    checkLength("chase", request.getChase(), maxLength);
    checkLength("profile", request.getProfile(), maxLength);
    int vias = request.getVia().size();
    if (vias > settings.getMaxVia()) {
      fail(Limit.VIA.refusal("via has " + vias + " places", settings.getMaxVia()));
    }
  }

  private void checkNames() {
    require(!StringUtils.isEmpty(request.getMap()), "a request needs a map");
    checkKnown("algorithm", request.getAlgorithm(), ALGORITHMS.keySet());
    checkKnown("heuristic", request.getHeuristic(), HEURISTICS.keySet());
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
    require(!"".equals(request.getProfile()), "profile cannot be empty");
    require(!request.getAgent().equals(request.getChase()), "an agent cannot chase itself");
  }

  private void checkValues() {
    checkNumber("lookahead", request.getLookahead());
    checkNumber("arriveWithin", request.getArriveWithin());
    checkNumber("radius", request.getRadius());
    checkNumber("turnCost", request.getTurnCost());
    checkNumber("snap", request.getSnap());
    checkNumber("tolerance", requireNonNullElse(request.getTolerance(), 0.0));
    checkNumber("switchMargin", request.getSwitchMargin());
    require(request.getMinMapVersion() >= 0, "minMapVersion cannot be negative");
    require(request.getAnswer() != AnswerKind.OTHER, "answer must be NEXT_STEP, FULL_PATH or BOTH");
  }

  private void checkShapes() {
    checkPlace("from: ", request.getFrom());
    checkPlace("to: ", request.getTo());
    request.getVia().forEach(via -> checkPlace("via: ", via));
    Area avoid = request.getAvoid();
    if (avoid != null) {
      checkWith("avoid: ", () -> Shapes.check(avoid));
    }
  }

  private void checkCombinations(ValidatedRequest validated) {
    Algorithm algorithm = validated.algorithm();
    if (request.getCoordinated()) {
      require(request.getFollow(), "only a trip can be coordinated; set follow");
      require(request.getChase() == null, "a member of a fleet cannot chase");
      require(
          !request.getSmooth(),
          "a member of a fleet is granted every place, so its path cannot be smooth");
    }
    if (request.getChase() != null) {
      require(request.getVia().isEmpty(), "a chase cannot have via places");
      require(!request.getPartial(), "a chase cannot be partial");
    }
    if ((algorithm == Algorithm.HUBS || algorithm == Algorithm.HUMAN)
        && (request.getAvoid() != null || request.getRadius() > 0)) {
      fail(algorithm.label() + " takes neither avoid nor radius: its tables are shared");
    }
    if (validated.heuristic() != Heuristic.AUTO && !algorithm.takesHeuristic()) {
      fail(algorithm.label() + " takes no heuristic; leave it as auto");
    }
  }

  private void checkAlgorithm(Algorithm algorithm, LiveMap map) {
    PathShaper shaper = PathShaper.of(map.layout());
    if (algorithm == Algorithm.JPS) {
      require(shaper.supportsJumpPoints(), "jps needs a grid; use auto");
      require(map.network().isUniform(), "jps needs all cells to have one factor; use auto");
    } else if (algorithm == Algorithm.POLYANYA) {
      require(shaper.supportsPolyanya(), "polyanya needs a mesh; use auto");
      require(map.network().isUniform(), "polyanya needs all polygons to have one factor");
    }
  }

  private void checkLength(String field, @Nullable String name, int maxLength) {
    if (name != null && name.length() > maxLength) {
      fail(Limit.NAME_LENGTH.refusal(field + " has " + name.length() + " characters", maxLength));
    }
  }

  private void checkKnown(String field, String label, Set<String> known) {
    if (!known.contains(label)) {
      String shown = StringUtils.abbreviate(label, MAX_LABEL_SHOWN);
      fail("there is no " + field + " '" + shown + "'; " + Spelling.hint(shown, known));
    }
  }

  private void checkNumber(String field, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      fail(field + " is " + value + ", but must be a number of 0 or more");
    }
  }

  private void checkPlace(String prefix, @Nullable Place place) {
    if (place != null) {
      checkWith(prefix, () -> Shapes.check(place));
    }
  }

  /** Runs one of the checks that map changes get too, which report a fault by throwing. */
  private void checkWith(String prefix, Runnable mapCheck) {
    try {
      mapCheck.run();
    } catch (MapException e) {
      fail(prefix + e.getMessage());
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      fail(otherwise);
    }
  }

  private void fail(String message) {
    if (firstFault == null) {
      firstFault = Refusal.invalid(message);
    }
  }

  private Optional<Refusal> result() {
    return Optional.ofNullable(firstFault);
  }

  private static <T> Map<String, T> byLabel(T[] values, Function<T, String> label) {
    Map<String, T> byLabel = new LinkedHashMap<>();
    for (T value : values) {
      byLabel.put(label.apply(value), value);
    }
    return byLabel;
  }
}
