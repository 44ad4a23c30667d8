package dev.wayfield.routing.path;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.NodeLeg;
import dev.wayfield.routing.leg.SmoothLeg;
import java.util.Optional;
import java.util.stream.IntStream;

/** On a grid, a leg lists its cells, or with {@code smooth} only its corners. */
record GridPathShaper(GridLayout grid) implements PathShaper {
  @Override
  public boolean supportsJumpPoints() {
    return true;
  }

  @Override
  public Leg shape(Network network, int[] cells, Snap from, Waypoint to, PathOptions options) {
    return shape(network, cells, options);
  }

  private Leg shape(Network network, int[] cells, PathOptions options) {
    return options.smooth()
        ? SmoothLeg.of((GridNetwork) network, cells, options.radius())
        : new NodeLeg(grid, cells);
  }

  @Override
  public boolean sees(Network network, Place place, Snap point) {
    return grid.sees(place, point.node(), network::isWall);
  }

  @Override
  public boolean keepsEveryNode(PathOptions options) {
    return !options.smooth();
  }

  @Override
  public ExitLegs exitLegs(ClosureExits.Search search, PathOptions options, WorkMeter meter) {
    return () -> search.nextLegs(cells -> shape(search.withoutClosures(), cells, options));
  }

  @Override
  public Optional<Leg> transfer(Leg leg, double offset, Layout old) {
    return NodeTransfer.samePlaces(leg, offset, old, grid)
        .filter(cells -> !leg.listsEveryNode() || areNeighbours(cells))
        .map(cells -> restore(formatOf(leg), cells, leg.numbers()));
  }

  /** A finer grid can have all the centres of a coarser one, with cells between them. */
  private boolean areNeighbours(int[] cells) {
    return IntStream.range(1, cells.length)
        .allMatch(i -> grid.direction(cells[i] - cells[i - 1]) >= 0);
  }

  @Override
  public LegFormat formatOf(Leg leg) {
    return leg.listsEveryNode() ? LegFormat.GRID_STEPS : LegFormat.SMOOTH;
  }

  @Override
  public Leg restore(LegFormat format, int[] cells, double[] numbers) {
    return format == LegFormat.SMOOTH
        ? new SmoothLeg(grid, cells, numbers[0])
        : new NodeLeg(grid, cells);
  }
}
