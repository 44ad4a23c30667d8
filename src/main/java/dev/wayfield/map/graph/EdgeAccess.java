package dev.wayfield.map.graph;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.ProfileFilter;
import dev.wayfield.map.Audience;
import dev.wayfield.map.AudienceClasses;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Profiles;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which profiles may use each arc of a graph, and which of them each turn applies to. */
final class EdgeAccess {
  private static final int EVERYONE = -1;

  final AudienceClasses classes;

  /** Who turns round only at junctions and dead ends; null for nobody. */
  final @Nullable Audience uTurnsAtJunctions;

  final BitSet destinationOnly = new BitSet();

  private final Map<Audience, Integer> indexes = new LinkedHashMap<>();

  /** Each arc's index among the audiences; null if every arc is for everyone. */
  private final int @Nullable [] audienceOfArc;

  EdgeAccess(Graph graph, int arcCount) {
    int[] ofArc = new int[arcCount];
    int arc = 0;
    for (Edge edge : graph.getEdges()) {
      int end = arc + (edge.getOneWay() ? 1 : 2);
      Arrays.fill(ofArc, arc, end, add(Audience.of(edge.getOnly(), edge.getExcept())));
      destinationOnly.set(arc, end, edge.getDestinationOnly());
      arc = end;
    }
    audienceOfArc = indexes.isEmpty() ? null : ofArc;
    graph.getTurns().forEach(turn -> add(Audience.of(turn.getOnly(), turn.getExcept())));
    ProfileFilter uTurns = graph.getUTurnsAtJunctions();
    uTurnsAtJunctions = uTurns == null ? null : Audience.of(uTurns.getOnly(), uTurns.getExcept());
    if (uTurnsAtJunctions != null) {
      add(uTurnsAtJunctions);
    }
    if (indexes.keySet().stream().flatMap(Audience::names).distinct().count()
        > Profiles.MAX_COUNT) {
      throw new MapException("the graph names more than " + Profiles.MAX_COUNT + " profiles");
    }
    classes = new AudienceClasses(indexes.keySet());
  }

  Audience audience(int arc) {
    return audienceAt(audienceOfArc == null ? EVERYONE : audienceOfArc[arc]);
  }

  boolean allows(int arc, int profileClass) {
    return audienceOfArc == null || includes(audienceOfArc[arc], profileClass);
  }

  boolean limitsUTurns(int profileClass) {
    return uTurnsAtJunctions != null && includes(indexOf(uTurnsAtJunctions), profileClass);
  }

  /** The index of one of the graph's audiences. */
  int indexOf(Audience audience) {
    return indexes.getOrDefault(audience, EVERYONE);
  }

  Audience audienceAt(int index) {
    return index == EVERYONE ? Audience.EVERYONE : classes.audiences().get(index);
  }

  boolean includes(int audience, int profileClass) {
    return audience == EVERYONE
        || profileClass == Profile.FULL_ACCESS
        || classes.includes(audience, profileClass);
  }

  private int add(Audience audience) {
    return audience.isEveryone()
        ? EVERYONE
        : indexes.computeIfAbsent(audience, a -> indexes.size());
  }
}
