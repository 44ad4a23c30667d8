package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.SharedData;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.tools.sim.PositionSensor;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A robot with noisy positions on a ROS map with cells of 5 cm. */
class NoisyDepotTest {
  private static final double RADIUS = 0.3;
  private static final double NOISE = 0.05;
  private static final double TOLERANCE = 0.3;
  private static final double SNAP = 0.5;

  private final MapDefinition depot = MapFiles.read(SharedData.path("ros/depot.yaml")).definition();
  private final Grid grid = depot.getGrid();
  private final double cellSize = grid.getFrame().getResolution();
  private final LocalService service = new LocalService();
  private final Random random = new Random(1);

  @BeforeEach
  void loadTheMap() {
    service.send(EventBuilders.define("m", depot));
  }

  @ParameterizedTest(name = "radius {0}, smooth {1}")
  @CsvSource({"0,false", "0.3,false", "0.3,true"})
  void noiseCausesFewNewPaths(double radius, boolean smooth) {
    var sensor = new PositionSensor(new LiveMap(Layouts.of(depot)).network(), NOISE);
    var run = new NoisyTrips(service, sensor, Points::distance);

    while (run.trips < 100) {
      run.drive(
          EventBuilders.request("a", "m")
              .setFrom(anywhere())
              .setTo(anywhere())
              .setRadius(radius)
              .setSmooth(smooth)
              .setTolerance(TOLERANCE),
          0.1,
          false);
    }

    System.out.printf("depot, radius %s, smooth %b: %s%n", radius, smooth, run);
    assertThat(run.leftAtArrival.getCount()).isEqualTo(run.trips);
    assertThat(run.leftAtArrival.getMax()).isLessThan(TOLERANCE + 5 * NOISE);
    assertThat(run.newPathShare()).isLessThan(0.02);
  }

  @Test
  void noSnapCrossesAWall() {
    int snapped = 0;
    for (int starts = 0; starts < 20_000; starts++) {
      Place start = anywhere();
      ObservedAnswer reply =
          service.ask(
              EventBuilders.request("a", "m")
                  .setFrom(start)
                  .setTo(start)
                  .setRadius(RADIUS)
                  .setSnap(SNAP));
      if (Points.distance(start, reply.from()) > cellSize) {
        snapped++;
        assertThat(crossesAWall(start, reply.from()))
            .as("from %s to %s", start, reply.from())
            .isFalse();
      }
    }

    System.out.printf("depot: %,d starts were snapped%n", snapped);
    assertThat(snapped).isGreaterThan(1000);
  }

  /** Looks at every millimetre of the straight line. */
  private boolean crossesAWall(Place from, Place to) {
    return IntStream.range(0, 500).anyMatch(i -> isWall(Points.between(from, to, i / 500.0)));
  }

  private Place anywhere() {
    while (true) {
      Place place =
          EventBuilders.at(
              grid.getFrame().getOriginX()
                  + random.nextDouble(grid.getRows().get(0).length() * cellSize),
              grid.getFrame().getOriginY() + random.nextDouble(grid.getRows().size() * cellSize));
      if (!isWall(place)) {
        return place;
      }
    }
  }

  private boolean isWall(Place place) {
    int column = (int) ((place.getX() - grid.getFrame().getOriginX()) / cellSize);
    int rowFromBottom = (int) ((place.getY() - grid.getFrame().getOriginY()) / cellSize);
    return grid.getRows().get(grid.getRows().size() - 1 - rowFromBottom).charAt(column) != '.';
  }
}
