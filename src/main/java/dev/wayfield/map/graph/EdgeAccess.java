package dev.wayfield.map.graph;

import dev.wayfield.events.Edge;
import dev.wayfield.map.Audience;
import dev.wayfield.map.AudienceClasses;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Profiles;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which profiles may use each arc of a graph. */
final class EdgeAccess {
  private static final int EVERYONE = -1;

  final AudienceClasses classes;

  /** Each arc's index among the audiences; null if every arc is for everyone. */
  private final int @Nullable [] audienceOfArc;

  EdgeAccess(List<Edge> edges, int arcCount) {
    Map<Audience, Integer> indexes = new LinkedHashMap<>();
    int[] ofArc = new int[arcCount];
    int arc = 0;
    for (Edge edge : edges) {
      var audience = Audience.of(edge.getOnly(), edge.getExcept());
      int index =
          audience.isEveryone() ? EVERYONE : indexes.computeIfAbsent(audience, a -> indexes.size());
      int end = arc + (edge.getOneWay() ? 1 : 2);
      Arrays.fill(ofArc, arc, end, index);
      arc = end;
    }
    if (indexes.keySet().stream().flatMap(Audience::names).distinct().count()
        > Profiles.MAX_COUNT) {
      throw new MapException("the edges name more than " + Profiles.MAX_COUNT + " profiles");
    }
    classes = new AudienceClasses(indexes.keySet());
    audienceOfArc = indexes.isEmpty() ? null : ofArc;
  }

  Audience audience(int arc) {
    return audienceOfArc == null || audienceOfArc[arc] == EVERYONE
        ? Audience.EVERYONE
        : classes.audiences().get(audienceOfArc[arc]);
  }

  boolean allows(int arc, int profileClass) {
    return audienceOfArc == null
        || audienceOfArc[arc] == EVERYONE
        || profileClass == Profile.FULL_ACCESS
        || classes.includes(audienceOfArc[arc], profileClass);
  }
}
