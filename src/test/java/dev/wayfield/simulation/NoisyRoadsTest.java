package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.SharedData;
import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.tools.sim.PositionSensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** GPS positions on the roads of real cities, with the default options. */
@ParameterizedClass
@ValueSource(strings = {"graphs/Helsinki.osm.pbf", "graphs/monaco.osm.gz"})
class NoisyRoadsTest {
  private static final double NOISE_METRES = 10;
  private static final double STRIDE_METRES = 14;

  /** The default tolerance, and three standard deviations of the noise. */
  private static final double FURTHEST_TRUE_ARRIVAL = 25 + 3 * NOISE_METRES;

  /** A goal that near may lie beyond a hairpin, but not beyond a long way round. */
  private static final double EARLIEST_TRUE_ARRIVAL = 3 * FURTHEST_TRUE_ARRIVAL;

  private final Random random = new Random(1);
  private final LocalService service = new LocalService();
  private final String file;
  private final MapDefinition city;
  private final Map<String, Place> nodes = new HashMap<>();

  NoisyRoadsTest(String file) {
    this.file = file;
    city = MapFiles.read(SharedData.path(file)).definition();
    for (Node node : city.getGraph().getNodes()) {
      nodes.put(node.getId(), EventBuilders.at(node.getX(), node.getY()));
    }
    service.send(EventBuilders.define("m", city));
  }

  @Test
  void everyPointOnARoadIsMatchedToThatRoad() {
    for (Edge road : city.getGraph().getEdges()) {
      Place point = pointOn(road);
      Place end = nodes.get(road.getTo());

      ObservedAnswer reply =
          service.ask(
              EventBuilders.request("a", "m")
                  .setFrom(point)
                  .setTo(EventBuilders.node(road.getTo())));

      assertThat(metres(reply.from(), point)).as("%s on %s", point, road).isLessThan(0.01);
      assertThat(reply.cost())
          .as("%s on %s", point, road)
          .isCloseTo(metres(point, end), within(0.01));
    }
  }

  /** Every other vehicle also reports its heading. */
  @Test
  void noiseCausesNoFalseArrivalAndFewNewPaths() {
    var sensor = new PositionSensor(new LiveMap(Layouts.of(city)).network(), NOISE_METRES);
    var run = new NoisyTrips(service, sensor, NoisyRoadsTest::metres);

    while (run.trips < 1000) {
      run.drive(
          EventBuilders.request("a", "m").setFrom(anywhere()).setTo(anywhere()),
          STRIDE_METRES,
          run.trips % 2 == 0);
    }

    System.out.printf("%s: %s%n", file, run);
    // A vehicle that was sent a new path ignores it here, and so may never arrive.
    assertThat(run.leftAtArrival.getCount()).isGreaterThan(990);
    assertThat(run.awayAtArrival.getMax()).isLessThan(FURTHEST_TRUE_ARRIVAL);
    assertThat(run.leftAtArrival.getMax()).isLessThan(EARLIEST_TRUE_ARRIVAL);
    assertThat(run.newPathShare()).isLessThan(0.02);
  }

  private Place anywhere() {
    List<Edge> roads = city.getGraph().getEdges();
    return pointOn(roads.get(random.nextInt(roads.size())));
  }

  private Place pointOn(Edge road) {
    return Points.between(nodes.get(road.getFrom()), nodes.get(road.getTo()), random.nextDouble());
  }

  /** Within a city, the Earth is flat enough. */
  private static double metres(Place from, Place to) {
    double east =
        (to.getX() - from.getX()) * Math.cos(Math.toRadians((from.getY() + to.getY()) / 2));
    return 6_371_008.8 * Math.toRadians(Math.hypot(east, to.getY() - from.getY()));
  }
}
