package dev.wayfield.planner.routing;

import dev.wayfield.map.GridLayout;
import dev.wayfield.map.GridView;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.search.Course;
import dev.wayfield.search.NodeCourse;
import dev.wayfield.search.SmoothCourse;
import java.util.Optional;
import java.util.stream.IntStream;

/** On a grid, a leg lists its cells, or with {@code smooth} only its corners. */
record GridPathShaper(GridLayout grid) implements PathShaper {
  @Override
  public boolean supportsJumpPoints() {
    return true;
  }

  @Override
  public Course shape(Network network, int[] cells, Spot from, Stop to, PathOptions options) {
    return shape(network, cells, options);
  }

  private Course shape(Network network, int[] cells, PathOptions options) {
    return options.smooth()
        ? SmoothCourse.of((GridView) network, cells, options.radius())
        : new NodeCourse(grid, cells);
  }

  @Override
  public boolean keepsEveryNode(PathOptions options) {
    return !options.smooth();
  }

  @Override
  public ExitLegs exitLegs(Exits.Search search, PathOptions options, WorkMeter meter) {
    return () -> search.nextLegs(cells -> shape(search.withoutClosures(), cells, options));
  }

  @Override
  public Optional<Course> transfer(Course leg, double offset, Layout old) {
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
  public LegFormat formatOf(Course leg) {
    return leg.listsEveryNode() ? LegFormat.GRID_STEPS : LegFormat.SMOOTH;
  }

  @Override
  public Course restore(LegFormat format, int[] cells, double[] numbers) {
    return format == LegFormat.SMOOTH
        ? new SmoothCourse(grid, cells, numbers[0])
        : new NodeCourse(grid, cells);
  }
}
