package dev.wayfield.tools.sim;

import dev.wayfield.events.MapDefinition;
import java.util.Random;

/**
 * Makes maps on which every open place can reach every other of its floor. The same size and seed
 * give the same map on any machine.
 */
public enum MapGenerator {
  /** A grid of racks and aisles, with a free lane all round. */
  WAREHOUSE(128, 80),
  /** A grid of rooms joined by doors. */
  ROOMS(121, 73),
  /** A grid of corridors two cells wide, with a few loops. */
  MAZE(100, 64),
  /** A grid of open ground, with boulders and slow patches. */
  OPEN(128, 80),
  /** A road graph in metres, with costs in seconds. Its size is counted in junctions. */
  TOWN(36, 24),
  /** A walkable outline with buildings as holes, which the service turns into a mesh. */
  PLAZA(160, 100),
  /** Two grids as floors: a warehouse, with rooms above it. Only links can join them. */
  BUILDING(97, 61);

  private static final int MIN_SIDE = 8;
  private static final int MAX_SIDE = 4096;

  private final int defaultWidth;
  private final int defaultHeight;

  MapGenerator(int defaultWidth, int defaultHeight) {
    this.defaultWidth = defaultWidth;
    this.defaultHeight = defaultHeight;
  }

  /** A map of a size that suits a few hundred agents on one screen. */
  public MapDefinition generate(long seed) {
    return generate(defaultWidth, defaultHeight, seed);
  }

  public MapDefinition generate(int width, int height, long seed) {
    int maxSide = this == TOWN ? MAX_SIDE / 4 : this == BUILDING ? MAX_SIDE / 2 : MAX_SIDE;
    if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > maxSide) {
      throw new IllegalArgumentException(
          "each side of this map must be from %d to %d, but they are %d and %d"
              .formatted(MIN_SIDE, maxSide, width, height));
    }
    // Unlike the newer generators, Random's sequence is fixed by its specification.
    var random = new Random(seed);
    return switch (this) {
      case WAREHOUSE -> GridGenerator.warehouse(width, height, random);
      case ROOMS -> GridGenerator.rooms(width, height, random);
      case MAZE -> GridGenerator.maze(width, height, random);
      case OPEN -> GridGenerator.openGround(width, height, random);
      case BUILDING -> GridGenerator.building(width, height, random);
      case TOWN -> TownGenerator.roads(width, height, random);
      case PLAZA -> TownGenerator.plaza(width, height, random);
    };
  }
}
