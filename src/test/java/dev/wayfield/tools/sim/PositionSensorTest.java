package dev.wayfield.tools.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PositionSensorTest {
  private final Random random = new Random(1);

  @Test
  void aVehicleReportsCoordinatesAndAHeadingButNoNode() {
    Place reading = sensor(road(false), 0).read(node("a", 10, 60), node("a", 10, 60.5), random);

    assertThat(EventJson.format(reading)).isEqualTo("{\"x\":10,\"y\":60.5,\"heading\":90}");
  }

  @Test
  void onTheEarthTheHeadingIsACompassBearing() {
    // At 60 degrees north, a degree of longitude is half as long as one of latitude.
    Place reading =
        sensor(road(true), 0).read(node("a", 10.002, 59.999), node("a", 10, 60), random);

    assertThat(reading.getHeading()).isCloseTo(315, within(0.01));
  }

  @Test
  void aNodeIsNamedWhereItsNeighbourHasTheSameCoordinates() {
    Place twin = node("b", 10, 61);

    assertThat(sensor(road(false), 1).read(twin, twin, random)).isEqualTo(twin);
  }

  @Test
  void onTheEarthTheNoiseIsInMetres() {
    List<Place> readings = readings(sensor(road(true), 10), node("a", 10, 60));

    assertThat(deviation(readings, place -> (place.getX() - 10) * 55_597))
        .isCloseTo(10, within(0.3));
    assertThat(deviation(readings, place -> (place.getY() - 60) * 111_195))
        .isCloseTo(10, within(0.3));
  }

  @Test
  void onAGridTheNoiseIsRoundTheCentreOfTheCell() {
    String grid = "{\"grid\":{\"rows\":[\"...\",\"...\"]}}";
    List<Place> readings = readings(sensor(grid, 0.1), Places.at(1.0, 1.0));

    assertThat(deviation(readings, place -> place.getX() - 1.5)).isCloseTo(0.1, within(0.003));
  }

  private List<Place> readings(PositionSensor sensor, Place at) {
    return Stream.generate(() -> sensor.read(at, at, random)).limit(10_000).toList();
  }

  private static double deviation(List<Place> readings, ToDoubleFunction<Place> error) {
    return Math.sqrt(readings.stream().mapToDouble(error).map(e -> e * e).average().orElseThrow());
  }

  private static String road(boolean geographic) {
    return """
        {"graph":{"geographic":%b,
          "nodes":[{"id":"a","x":10,"y":60},{"id":"b","x":10,"y":61},{"id":"c","x":10,"y":61}],
          "edges":[{"from":"a","to":"b"},{"from":"b","to":"c"}]}}
        """
        .formatted(geographic);
  }

  private static PositionSensor sensor(String definition, double noise) {
    var map = new LiveMap(Layouts.of(EventJson.parse(definition, MapDefinition.class)));
    return new PositionSensor(map.network(), noise);
  }

  private static Place node(String id, double x, double y) {
    return Places.of(x, y, null, id);
  }
}
