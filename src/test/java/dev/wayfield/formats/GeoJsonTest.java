package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Edge;
import dev.wayfield.formats.source.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeoJsonTest extends MapFileFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'oneway': 'FT'                 | 0>1
      'ONEWAY': 'tf'                 | 1>0
      'oneway': 'B'                  | 0-1
      'junction': 'roundabout'       | 0>1
      'cost': 4, 'reverse_cost': -1  | 0>1=4
      'cost': 4, 'reverse_cost': 6   | 0>1=4 1>0=6
      'access': ['yes', 'no']        | ``
      'access': 'private;delivery'   | 0-1
      'access': 'no'                 | ``
      'closed': true                 | ``
      'blocked': 'no'                | 0-1
      'bidirectional': false         | 0>1
      'directed': true               | 0>1
      'oneway': 'reversible'         | ``
      'oneway': 'alternating'        | 0-1
      'tags': {'oneway': '-1'}       | 1>0
      """)
  void propertiesGiveTheDirection(String properties, String edge) {
    assertThat(String.join(" ", edges(features(line(properties, "[7,43],[7.1,43]")))))
        .isEqualTo(edge);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ``              | [7.5,43,0],[7.5,44,0]              | 1
      ``              | [7.5,43,8],[7.5,44,8]              | 2
      ``              | [7.5,43.00001],[7.5,44]            | 2
      ``              | [7.5,42],[7.5,44]                  | 2
      ``              | [7.2,42],[7.2,43],[7.2,44]         | 1
      'bridge': 'yes' | [7.2,42],[7.2,43],[7.2,44]         | 2
      'bridge': 'yes' | [7.5,43],[7.5,44]                  | 2
      'bridge': 'yes' | [8,43],[8,44]                      | 1
      'level': 1      | [8,43],[8,44]                      | 2
      'level': '0;1'  | [8,43],[8,44]                      | 1
      """)
  void aLineJoinsARoadOnlyWhereItMeetsIt(String properties, String positions, int components) {
    assertThat(
            components(
                features(
                    line("'level': 0", "[7,43,0],[7.2,43,0],[8,43,0]"),
                    line(properties, positions))))
        .isEqualTo(components);
  }

  @Test
  void gdalsExportOfOpenStreetMapKeepsItsOneWaysAndLosesItsFences() {
    String tags = "'other_tags': '\\'note\\'=>\\'a, b\\',\\'oneway\\'=>\\'yes\\''";
    String fence = line("'highway': null, 'barrier': 'fence'", "[7.1,43],[7.2,43]");
    MapFile map = features(line("'highway': 'primary', " + tags, "[7,43],[7.1,43]"), fence);

    assertThat(edges(map)).containsExactly("0>1");
    assertThat(map.notes()).anyMatch(note -> note.endsWith("fences: 1"));
    assertThat(edges(features(fence))).containsExactly("0-1");
  }

  @Test
  void propertiesThatAreNotUsedAreNamed() {
    String properties = "'name': 'A1', 'DIR_TRAVEL': 'F', 'ONEWAY': 'B', 'toll': null, 'T_ZLEV': 1";

    assertThat(features(line(properties, "[7,43],[7.1,43]")).notes())
        .containsExactly("ignored what edges have as 'DIR_TRAVEL', 'T_ZLEV'");
  }

  @Test
  void aLineSharesItsCostAmongItsSegments() {
    assertThat(edges(features(line("'cost': 8", "[0,0],[100,0],[400,0]"))))
        .containsExactly("0-1=2", "1-2=6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'maxspeed': 36, 'width': 2.5           | 10      | 2.5
      'maxspeed': '10 mph', 'width': '10 ft' | 4.4704  | 3.048
      'speed': '18 km/h', 'width': '1,5 m'   | 5       | 1.5
      'speed_kph': [72, 54], 'WIDTH': '2;3'  | 15      | 2
      """)
  void propertiesGiveSpeedsAndWidths(String properties, double speed, double width) {
    Edge edge =
        features(line(properties, "[7,43],[7.1,43]")).definition().getGraph().getEdges().get(0);
    assertThat(edge.getSpeed()).isCloseTo(speed, within(1e-9));
    assertThat(edge.getWidth()).isCloseTo(width, within(1e-9));
  }

  @Test
  void aSpeedWithNoUnitIsReadOnlyIfItIsNamed() {
    String lines = collection(line("'speed': 3, 'minutes': 7", "[7,43],[7.1,43]"));
    assertThat(read(lines).notes()).last().asString().contains("--columns speed=speed");
    assertThat(
            read(lines, new ReadOptions().columns("speed=speed,cost=minutes"))
                .definition()
                .getGraph()
                .getEdges())
        .extracting(Edge::getSpeed, Edge::getCost)
        .containsExactly(tuple(3.0, 7.0));
    assertThat(refusal(write("f", lines), new ReadOptions().columns("cost=hours")))
        .contains("no line has the property 'hours'");
  }

  @Test
  void aLineEndsOnAnotherBeyondLongitude180() {
    MapFile map = features(line("", "[179,0],[181,0]"), line("", "[-179.5,0],[-179.5,1]"));
    assertThat(nodes(map)).startsWith("0@179,0", "1@-179,0");
    assertThat(edges(map)).containsExactly("0-2", "2-1", "2-3");
  }

  @Test
  void aSitePlanThatPasses180StaysPlanar() {
    assertThat(features(line("", "[0,0],[200,0],[200,50]")).definition().getGraph().getGeographic())
        .isFalse();
  }

  @Test
  void aLiftIsAsLongAsItsRise() {
    MapFile map = features(line("", "[500,0,0],[500,0,4],[510,0,4]"));
    assertThat(map.definition().getGraph().getEdges())
        .extracting(Edge::getLength)
        .containsExactly(4.0, null);
  }

  @Test
  void namedPointsAndPolygonsAreGoals() {
    MapFile map =
        features(
            feature("'name': 'hall'", "Polygon", "[[[0,0],[200,0],[200,9],[0,9],[0,0]]]"),
            feature("'name': 'desk'", "Point", "[5,5]"),
            feature("'name': 'car park'", "Point", "[5,50]"));
    assertThat(areas(map)).containsExactly("goal hall: polygon", "goal desk: 5,5");
    assertThat(map.notes())
        .containsExactly("ignored named points and polygons that mark no part of the map: 1");
  }

  @Test
  void floorsAreJoinedOnlyByARamp() {
    assertThat(components(MapFiles.read(caseFile("geojson-floors.geojson")))).isEqualTo(2);
    String ground = feature("", "Polygon", "[[[0,0,0],[200,0,0],[200,10,0],[0,10,0]]]");
    String upper = feature("", "Polygon", "[[[0,30,6],[200,30,6],[200,40,6],[0,40,6]]]");
    String ramp = feature("", "Polygon", "[[[50,10,0],[60,10,0],[60,30,6],[50,30,6]]]");
    assertThat(components(features(ground, upper, ramp))).isEqualTo(1);
    assertThat(
            components(
                read(collection(ground, upper, ramp), new ReadOptions().maxPolygonSize(7.0))))
        .isEqualTo(1);
    assertThat(components(features(ground, upper, ramp.replace(",6]", ",3]")))).isEqualTo(2);
  }

  @Test
  void polygonsOnSeveralLevelsNeedHeights() {
    String room = feature("'level': 0", "Polygon", "[[[0,0],[200,0],[200,10]]]");
    assertThat(refusal(collection(room, room.replace(": 0", ": 1"))))
        .contains("level differs from that of an earlier polygon");
  }

  @Test
  void nav2NodesInDifferentFramesAreRefused() {
    assertThatThrownBy(() -> MapFiles.read(caseFile("nav2-frames.geojson")))
        .hasMessageContaining("'map' (node '0'), 'dock' (node '1')");
  }

  private MapFile features(String... features) {
    return read(collection(features));
  }

  private static String collection(String... features) {
    return ("{'features': [" + String.join(",", features) + "]}").replace('\'', '"');
  }

  private static String line(String properties, String positions) {
    return feature(properties, "LineString", "[" + positions + "]");
  }

  private static String feature(String properties, String type, String coordinates) {
    return "{'type': 'Feature', 'properties': {%s}, 'geometry': {'type': '%s', 'coordinates': %s}}"
        .formatted(properties, type, coordinates);
  }

  @Test
  void refusesARampThatIsTooSmallToCutUp() {
    assertThat(
            refusal(
                """
                {"type":"Polygon","coordinates":[[[0,0,0],[4e-200,0,0],[4e-200,4e-200,2],
                 [2e-200,1e-200,1],[0,4e-200,2],[0,0,0]]]}"""))
        .startsWith("f: the mesh has no area");
  }
}
