package dev.wayfield.map.mesh;

import java.util.List;
import java.util.stream.Stream;

/**
 * What edits have made of one piece of a polygon.
 *
 * @param factor the permanent factor, in hundredths
 * @param overlays the names of the overlays and goals that take the piece, but not its whole
 *     polygon
 * @param margin the obstacle that is too near for the agent to stand here
 */
public record Ground(boolean isWall, int factor, List<String> overlays, Obstacle margin) {
  /** Ground with no overlay of its own, and in no margin. */
  public static Ground of(boolean isWall, int factor) {
    return new Ground(isWall, factor, List.of(), Obstacle.NONE);
  }

  public Ground under(String overlay) {
    if (overlays.contains(overlay)) {
      return this;
    }
    List<String> more = Stream.concat(overlays.stream(), Stream.of(overlay)).toList();
    return new Ground(isWall, factor, more, margin);
  }

  /** The same ground in the margin of an obstacle, unless something worse applies to it. */
  Ground near(Obstacle obstacle) {
    return isWall || margin.isAtLeast(obstacle)
        ? this
        : new Ground(false, factor, overlays, obstacle);
  }
}
