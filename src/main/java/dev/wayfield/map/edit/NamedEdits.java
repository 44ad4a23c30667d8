package dev.wayfield.map.edit;

import dev.wayfield.events.Op;
import dev.wayfield.map.Audience;
import dev.wayfield.map.AudienceClasses;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All overlays and goals of a map, whomever they are for, and how they divide its profiles. */
final class NamedEdits {
  /**
   * What some edits would make of them.
   *
   * @param changed each name that they lay, replace or lift; null for one that is then gone
   * @param counts how many overlays have each audience, apart from everyone
   */
  record Outcome(
      SortedMap<String, @Nullable ResolvedEdit> changed,
      Map<Audience, Integer> counts,
      AudienceClasses classes) {}

  private final SortedMap<String, ResolvedEdit> byName = new TreeMap<>();
  private Map<Audience, Integer> counts = Map.of();
  private AudienceClasses classes = AudienceClasses.NONE;

  SortedMap<String, ResolvedEdit> byName() {
    return Collections.unmodifiableSortedMap(byName);
  }

  /** Changes nothing. */
  Outcome outcomeOf(List<ResolvedEdit> edits) {
    SortedMap<String, @Nullable ResolvedEdit> changed = new TreeMap<>();
    for (ResolvedEdit edit : edits) {
      String name = edit.name();
      if (name == null) {
        continue;
      }
      ResolvedEdit old = changed.containsKey(name) ? changed.get(name) : byName.get(name);
      if (edit.op() != Op.LIFT) {
        changed.put(name, edit);
      } else if (old != null && edit.lifts(old)) {
        changed.put(name, null);
      }
    }
    Map<Audience, Integer> growth = new HashMap<>();
    changed.forEach(
        (name, edit) -> {
          count(byName.get(name), -1, growth);
          count(edit, 1, growth);
        });
    if (growth.isEmpty()) {
      return new Outcome(changed, counts, classes);
    }
    Map<Audience, Integer> after = new HashMap<>(counts);
    growth.forEach((audience, more) -> add(audience, more, after));
    boolean sameAudiences = after.keySet().equals(counts.keySet());
    return new Outcome(
        changed, after, sameAudiences ? classes : new AudienceClasses(after.keySet()));
  }

  void accept(Outcome outcome) {
    outcome.changed().forEach((name, edit) -> byName.compute(name, (same, old) -> edit));
    counts = outcome.counts();
    classes = outcome.classes();
  }

  private static void count(@Nullable ResolvedEdit edit, int step, Map<Audience, Integer> counts) {
    if (edit != null && edit.dividesProfiles()) {
      add(edit.audience(), step, counts);
    }
  }

  private static void add(Audience audience, int step, Map<Audience, Integer> counts) {
    counts.merge(audience, step, (one, other) -> one + other == 0 ? null : one + other);
  }
}
