package dev.wayfield.simulation;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import java.util.List;

/** The kinds of agent on one map. Half of all maps have none. */
final class RandomProfiles {
  private static final List<String> NAMES = List.of("forklift", "picker", "tug");
  private static final String UNKNOWN = "ghost";

  private final SeededRandom choices;
  private final RandomFeatures features;
  private final List<String> names;
  private final double radiusShare;

  RandomProfiles(SeededRandom choices, RandomFeatures features, boolean allowed) {
    this.features = features;
    this.choices = choices;
    names = NAMES.subList(0, allowed && choices.chance(0.5) ? choices.between(1, NAMES.size()) : 0);
    radiusShare = choices.oneOf(0.0, 0.4);
  }

  /** Declares them all, in the definition or in its change. */
  void declareAll(MapChange change, double unit) {
    List<AgentProfile> all = names.stream().map(name -> draw(name, unit)).toList();
    int split = choices.between(0, all.size());
    change.getDefine().setProfiles(all.subList(0, split));
    change.setProfiles(all.subList(split, all.size()));
    change
        .getDefine()
        .setDefaultProfile(!names.isEmpty() && choices.chance(0.25) ? choices.pick(names) : null);
  }

  /** At times declares one of them again. */
  void redeclare(MapChange change, double unit) {
    if (!names.isEmpty() && choices.chance(0.1)) {
      change.setProfiles(List.of(draw(choices.pick(names), unit)));
    }
  }

  private AgentProfile draw(String name, double unit) {
    return AgentProfile.newBuilder()
        .setName(name)
        .setRadius(choices.chance(radiusShare) ? choices.oneOf(0.3, 0.51, 0.71, 1.0) * unit : 0)
        .setTurnCost(choices.chance(0.5) ? turnCost(unit) : 0)
        .setSpeed(speed())
        .build();
  }

  /** For a profile or a request. */
  double turnCost(double unit) {
    return choices.chance(features.turnCosts()) ? choices.oneOf(0.1, 0.7, 2.0, 13.0) * unit : 0;
  }

  /** For a profile or an edge, or null. */
  Double speed() {
    return choices.chance(features.speeds()) ? choices.oneOf(0.5, 1.0, 1.7, 4.0) : null;
  }

  /** A request's profile, or null. */
  String forRequest() {
    if (choices.chance(0.005)) {
      return UNKNOWN;
    }
    return names.isEmpty() || choices.chance(0.25) ? null : choices.pick(names);
  }

  /** An {@code only} or {@code except} list, which is mostly empty. */
  List<String> list(double share) {
    return names.isEmpty() || !choices.chance(share)
        ? List.of()
        : choices.several(1, 2, () -> choices.pick(names));
  }

  /** Gives an edit its lists, and seldom some that refuse its change. */
  Edit restrict(Edit edit) {
    double share = edit.getName() == null || edit.getOp() == Op.LIFT ? 0.005 : 0.25;
    edit.setOnly(choices.chance(0.003) ? List.of(UNKNOWN) : list(share));
    edit.setExcept(list(share));
    return edit;
  }
}
