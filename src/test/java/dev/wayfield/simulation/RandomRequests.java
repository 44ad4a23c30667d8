package dev.wayfield.simulation;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.ArrayList;
import java.util.List;

/**
 * Requests on one map. Each scenario has its own mix of options, so they come alone and combined.
 */
final class RandomRequests {
  static final String NO_SUCH_ALGORITHM = "teleport";

  private final SeededRandom choices;
  private final RandomMaps style;
  private final double optionShare;
  private final double chaseShare;
  private final double toleranceShare;
  private final List<Place> popularGoals = new ArrayList<>();

  RandomRequests(SeededRandom choices, RandomMaps style) {
    this.choices = choices;
    this.style = style;
    optionShare = choices.oneOf(0.0, 0.05, 0.15, 0.35);
    chaseShare = choices.oneOf(0.0, 0.1, 0.5);
    toleranceShare = choices.oneOf(0.0, 0.0, 0.3, 0.9);
  }

  RouteRequest next(RouteRequest.Builder request, RandomPlaces places, String otherAgent) {
    request.setFollow(choices.chance(0.65));
    request.setAnswer(
        choices.chance(0.8)
            ? AnswerKind.BOTH
            : choices.oneOf(AnswerKind.NEXT_STEP, AnswerKind.FULL_PATH));
    request.setTag(choices.oneOf(null, "blue"));
    request.setProfile(style.profiles.forRequest());
    request.setTurnCost(
        style.kind == RandomMaps.Kind.NETWORK && choices.chance(0.9)
            ? 0
            : style.profiles.turnCost(places.unit()));
    boolean mayKnowSpeeds =
        request.getProfile() != null
            || (style.features.speeds() == 1 && !places.map().layout.isGrid());
    request.setFastest(choices.chance(mayKnowSpeeds ? 0.4 * style.features.speeds() : 0.005));
    drawAlgorithm(request);
    if (choices.chance(style.kind == RandomMaps.Kind.TILES ? 0.01 : optionShare)) {
      request.setRadius(choices.oneOf(0.3, 0.5, 0.51, 0.7, 0.71, 1.0, 1.5, 1.6) * places.unit());
    }
    if (choices.chance(0.5)) {
      request.setFrom(places.forAgent(request.getRadius()));
    }
    if (choices.chance(chaseShare)) {
      request.setChase(otherAgent);
    } else if (choices.chance(0.2)) {
      request.setGoal(choices.pick(RandomChanges.GOALS));
    } else {
      request.setTo(goal(places, request.getRadius()));
    }
    drawOptions(request, places);
    if (choices.chance(0.02)) {
      spoil(request, places);
    }
    return request.build();
  }

  private void drawAlgorithm(RouteRequest.Builder request) {
    if (style.kind == RandomMaps.Kind.TILES && choices.chance(0.2)) {
      request.setAlgorithm("polyanya");
    } else if (choices.chance(0.15)) {
      request.setAlgorithm(
          choices.oneOf("bfs", "bidirectional-bfs", "dfs", "greedy", "hubs", "human"));
    } else if (choices.chance(0.6)) {
      boolean jumps = style.uniform && style.kind == RandomMaps.Kind.GRID;
      request.setAlgorithm(
          choices.oneOf(
              "table",
              "table",
              "astar",
              "dijkstra",
              jumps || choices.chance(0.1) ? "jps" : "astar"));
    }
    if ("astar".equals(request.getAlgorithm()) && choices.chance(0.5)) {
      request.setHeuristic(choices.oneOf("euclidean", "octile", "manhattan", "landmarks", "zero"));
    }
  }

  private Place goal(RandomPlaces places, double radius) {
    if (popularGoals.size() < 3) {
      popularGoals.add(places.forAgent(radius));
    }
    return choices.chance(0.5) ? choices.pick(popularGoals) : places.forAgent(radius);
  }

  private void drawOptions(RouteRequest.Builder request, RandomPlaces places) {
    double unit = places.unit();
    boolean hasDistances = style.kind != RandomMaps.Kind.NETWORK;

    double unlessChasing = request.getChase() == null ? optionShare : optionShare / 10;
    if (choices.chance(optionShare)) {
      request.setAvoid(places.areaAround(places.any()));
    }
    if (choices.chance(unlessChasing)) {
      request.setVia(choices.several(1, 3, () -> places.forAgent(request.getRadius())));
    }
    if (hasDistances && request.getGoal() == null && choices.chance(optionShare)) {
      request.setSnap(choices.oneOf(0.9, 1.0, 1.5, 3.0) * unit);
    }
    if (hasDistances && choices.chance(unlessChasing)) {
      request.setPartial(true);
    }
    request.setSmooth(choices.chance(optionShare));
    if (hasDistances && choices.chance(optionShare)) {
      request.setArriveWithin(choices.oneOf(0.5, 1.0, 1.5, 3.3) * unit);
    }
    if (hasDistances && choices.chance(optionShare)) {
      request.setLookahead(choices.oneOf(0.5, 2.0, 3.7, 100.0) * unit);
    }
    if (hasDistances && choices.chance(toleranceShare)) {
      request.setTolerance(choices.oneOf(0.23, 0.63, 1.13, 2.37) * unit);
    }
    if (choices.chance(0.2)) {
      request.setSwitchMargin(choices.oneOf(0.05, 0.2, 0.6));
    }
  }

  private void spoil(RouteRequest.Builder request, RandomPlaces places) {
    switch (choices.below(5)) {
      case 0 -> request.setTo(null).setGoal(null).setChase(null);
      case 1 -> request.setTo(places.any()).setGoal("dock");
      case 2 -> request.setRadius(-1);
      case 3 -> request.setTurnCost(-1);
      default -> request.setAlgorithm(NO_SUCH_ALGORITHM);
    }
  }
}
