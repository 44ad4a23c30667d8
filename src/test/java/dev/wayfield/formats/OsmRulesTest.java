package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What OpenStreetMap's tags and relations mean, as seen in the routes on small extracts. */
class OsmRulesTest extends MapFileFixture {
  /** 2 is a crossroads, with 1 to its south, 3 west, 4 north and 5 east. 6 and 7 lie beyond 4. */
  private static final double[][] POINTS = {
    {0, -1}, {0, 0}, {-1, 0}, {0, 1}, {1, 0}, {0, 2}, {1, 1}
  };

  private static final List<String> PROFILES = List.of("car", "bike", "foot");

  private final List<EventRecord> out = new ArrayList<>();
  private final LocalRun run = new LocalRun(out::add);

  /**
   * For each profile, {@code >} is forward, {@code <} backward, {@code =} both, and {@code -} none.
   */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      highway=residential,                                          ===
      highway=residential oneway=yes,                               >>=
      highway=residential oneway=-1,                                <<=
      highway=primary oneway=reversible,                            --=
      highway=primary junction=roundabout,                          >>=
      highway=primary junction=roundabout oneway=no,                ===
      highway=primary oneway:vehicle=yes,                           >>=
      highway=primary oneway:motor_vehicle=-1,                      <==
      highway=primary oneway=yes oneway:bicycle=no,                 >==
      highway=primary oneway=yes cycleway:left=opposite_lane,       >==
      highway=primary oneway=yes bicycle:backward=yes,              >==
      highway=primary oneway=yes motorcar=yes motor_vehicle:backward=no, >>=
      highway=primary motorcar:forward=no,                          <==
      highway=primary vehicle:backward=no,                          >>=
      highway=primary access:forward=no motorcar=yes,               =<<
      highway=motorway access=yes,                                  >--
      highway=trunk motorroad=yes,                                  =--
      highway=footway,                                              -==
      highway=footway bicycle=no,                                   --=
      highway=footway access=no foot=yes,                           --=
      highway=steps oneway=yes motorcar=yes,                        ->>
      highway=cycleway,                                             -=-
      highway=cycleway foot=designated,                             -==
      highway=path sac_scale=alpine_hiking,                         ---
      highway=path mtb:scale=3,                                     --=
      highway=track,                                                -==
      highway=pedestrian vehicle:forward=yes,                       >==
      highway=footway vehicle=yes,                                  -==
      highway=bridleway foot=yes,                                   -==
      highway=track motor_vehicle=yes,                              ===
      highway=construction foot=yes,                                ---
      highway=primary construction=yes,                             ---
      highway=primary construction=minor,                           ===
      highway=service access=private,                               ---
      highway=service access=no foot=yes,                           --=
      highway=service access=no motor_vehicle=agricultural,         ---
      highway=service motor_vehicle=emergency,                      -==
      highway=service motor_vehicle=some_new_value,                 -==
      highway=service motor_vehicle=no motorcar=yes,                ===
      highway=service access=no vehicle=destination,                ==-
      highway=service access=private;delivery,                      ===
      highway=service access=agricultural;forestry,                 ---
      highway=service service=emergency_access,                     -==
      highway=service area=yes,                                     -==
      highway=service maxheight=1.2,                                -==
      highway=service maxheight=default,                            ===
      highway=service maxheight:physical=5_ft,                      -==
      highway=service maxweight=900_kg,                             -==
      highway=service maxweight=3.5,                                ===
      highway=service width=1.5_m,                                  -==
      highway=primary hov:lanes:forward=designated|designated,      <==
      highway=primary hov:lanes=designated|,                        ===
      highway=primary motor_vehicle:lanes=no|no,                    -==
      highway=primary motor_vehicle:lanes=no|yes,                   ===
      highway=primary impassable=yes,                               ---
      highway=primary smoothness=impassable,                        --=
      route=ferry,                                                  ===
      route=ferry foot=yes,                                         --=
      route=ferry foot=yes motor_vehicle=yes,                       =-=
      route=shuttle_train foot=no bicycle=no,                       =--
      man_made=pier,                                                -==
      """)
  void followsTheTagsOfAWay(String tagged, String expected) {
    load("", way(1, tagged, 1, 2), way(2, "highway=road", 6, 7));

    var found = new StringBuilder();
    for (String profile : PROFILES) {
      int ways = (path(profile, 1, 2).isEmpty() ? 0 : 1) + (path(profile, 2, 1).isEmpty() ? 0 : 2);
      found.append("-><=".charAt(ways));
    }
    assertThat(found.toString()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      barrier=bollard,                     bike foot
      barrier=bollard motorcar=yes,        car bike foot
      barrier=some_new_kind,               bike foot
      barrier=gate,                        car bike foot
      barrier=gate access=private,         ''
      barrier=gate access=no foot=yes,     foot
      barrier=gate locked=yes,             ''
      barrier=stile,                       foot
      barrier=fence,                       ''
      barrier=kerb kerb=raised,            bike foot
      motor_vehicle=no,                    bike foot
      highway=crossing bicycle=no,         car bike foot
      """)
  void aBarrierIsReachedFromBothSidesAndPassedOnlyBySome(String tagged, String passing) {
    load(tagged, way(1, "highway=residential", 1, 2, 4));

    assertThat(PROFILES.stream().filter(profile -> !path(profile, 1, 4).isEmpty()))
        .containsExactly(StringUtils.split(passing));
    assertThat(path("car", 1, 2) + ", " + path("car", 4, 2)).isEqualTo("1 2, 4 2");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      highway=residential,                                  car,  30
      highway=primary surface=gravel,                       car,  30
      highway=primary maxspeed=80,                          car,  72
      highway=primary maxspeed=50_mph,                      car,  72.42
      highway=primary maxspeed=10_knots,                    car,  16.67
      highway=primary maxspeed=DE:zone:30,                  car,  27
      highway=primary maxspeed=FR:urban,                    car,  45
      highway=primary maxspeed=60;40,                       car,  36
      highway=primary maxspeed=signals,                     car,  65
      highway=primary maxspeed=80 maxspeed:forward=40,      car,  36
      highway=primary maxspeed=80 maxspeed:backward=40,     car,  72
      highway=primary maxspeed=80,                          bike, 18
      highway=primary maxspeed=80,                          foot, 5
      highway=residential maxspeed=10,                      car,  9
      highway=residential maxspeed=10,                      bike, 10
      highway=footway,                                      bike, 5
      highway=cycleway bicycle=dismount,                    bike, 5
      highway=steps,                                        foot, 3
      route=ferry duration=00:00:20,                        foot, 20.02
      route=ferry duration=PT1M,                            car,  6.67
      """)
  void takesSpeedsFromLimitsAndKindsOfWay(String tagged, String profile, double kmh) {
    load("", way(1, tagged, 1, 2), way(2, "highway=road", 6, 7));

    FullPath route = route(profile, 1, 2);

    assertThat(route.getCost()).isCloseTo(111.2, within(0.1));
    assertThat(3.6 * route.getLength() / route.getSeconds()).isCloseTo(kmh, within(0.02));
  }

  /** The way north is the shortest place to turn round, but 4 only continues it. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      restriction=no_left_turn,                                  3, car,  1 2 4 6 4 2 3
      restriction=no_left_turn,                                  3, bike, 1 2 4 2 3
      restriction=no_left_turn,                                  3, foot, 1 2 3
      restriction=no_left_turn except=psv;bicycle,               3, bike, 1 2 3
      restriction=no_left_turn except=motorcar,                  3, car,  1 2 3
      restriction:motorcar=no_left_turn,                         3, car,  1 2 4 6 4 2 3
      restriction:motorcar=no_left_turn,                         3, bike, 1 2 3
      restriction:hgv=no_left_turn,                              3, car,  1 2 3
      restriction:conditional=no_left_turn_@_(mo-fr),            3, car,  1 2 3
      restriction=only_left_turn,                                3, car,  1 2 3
      restriction=only_left_turn,                                4, car,  1 2 3 2 4
      """)
  void obeysARestrictionAtANode(String tagged, int goal, String profile, String expected) {
    load(
        "",
        way(1, "highway=road", 1, 2),
        way(2, "highway=road", 2, 3),
        way(3, "highway=road", 2, 4, 6),
        restriction(tagged, "way from 1", "node via 2", "way to 2"));

    assertThat(path(profile, 1, goal)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "no_u_turn, 1, 5, 1 2 4 6 4 7 5",
    "no_u_turn, 3, 5, 3 2 4 7 5",
    "only_u_turn, 1, 6, 1 2 4 7 5 7 4 6",
    "only_u_turn, 1, 3, 1 2 4 7 5 7 4 2 3"
  })
  void obeysARestrictionAlongWaysInAnyOrder(String kind, int from, int to, String expected) {
    load(
        "",
        way(1, "highway=road", 1, 2),
        way(2, "highway=road", 4, 2),
        way(3, "highway=road", 4, 7),
        way(4, "highway=road", 7, 5),
        way(5, "highway=road", 4, 6),
        way(6, "highway=road", 2, 3),
        restriction("restriction=" + kind, "way from 1", "way via 3", "way via 2", "way to 4"));

    // The side road at 2 is as good a place to turn round as the dead end at 6.
    assertThat(route("car", from, to).getCost())
        .isCloseTo(111.2 * StringUtils.countMatches(expected, ' '), within(0.5));
    assertThat(path("car", from, to).contains("1 2 4 7 5")).isEqualTo(kind.startsWith("only"));
  }

  @Test
  void aStreetBehindARoadForDestinationsCanBeReachedAndLeft() {
    load(
        "",
        way(1, "highway=road", 1, 2, 3, 1),
        way(2, "highway=road motor_vehicle=delivery", 2, 4),
        way(3, "highway=road", 4, 6));

    assertThat(path("car", 1, 6) + ", " + path("car", 6, 1)).isEqualTo("1 2 4 6, 6 4 2 1");
  }

  @ParameterizedTest
  @CsvSource({"access=destination, ''", "'', barrier=gate access=destination"})
  void throughTrafficGoesRound(String onWay, String onNode) {
    load(onNode, way(1, "highway=road " + onWay, 1, 2, 4), way(2, "highway=road", 1, 5, 4));

    assertThat(path("car", 1, 4)).isEqualTo("1 5 4");
    assertThat(path("car", 1, 2) + ", " + path("car", 2, 4)).isEqualTo("1 2, 2 4");
  }

  @Test
  void aPlaceThatOnlyABarrierCutsOffIsMovedToARoadThatHasARoute() {
    load("barrier=bollard", way(1, "highway=road", 3, 1, 2, 5));

    FullPath route = ask(request("car", 3).setTo(Places.at(0.0005, 0.0)));

    assertThat(route.getStatus()).isEqualTo(Status.OK);
    assertThat(route.getTo().getNode()).isEqualTo("2");
  }

  @Test
  void countsWhatItLeavesOut() {
    MapFile map =
        load(
            "barrier=gate opening_hours=08:00-18:00",
            way(1, "highway=road maxspeed=signals access:conditional=no_@_wet", 1, 2),
            way(2, "highway=road", 2, 3),
            restriction("restriction=no_left_turn", "way from 1", "node via 3", "way to 2"));

    assertThat(map.notes())
        .containsExactlyInAnyOrder(
            "ignored conditional tags and opening hours, on ways: 1",
            "ignored conditional tags and opening hours, on barriers: 1",
            "ignored values of maxspeed that name no speed: 1",
            "ignored turn restrictions whose members make no turn: 1");
  }

  @Test
  void travellersShareAnEdgeAndTheFirstIsTheDefault() {
    MapFile map = load("", way(1, "highway=primary oneway=yes", 1, 2));

    assertThat(edges(map)).containsExactly("1>2", "2>1");
    assertThat(map.definition().getDefaultProfile()).isEqualTo("car");
  }

  private MapFile load(String tagsOfNodeTwo, String... elements) {
    var xml = new StringBuilder("<osm version='0.6'>");
    for (int i = 0; i < POINTS.length; i++) {
      xml.append(
          "<node id='%d' lon='%s' lat='%s'>%s</node>"
              .formatted(
                  i + 1,
                  POINTS[i][0] / 1000,
                  POINTS[i][1] / 1000,
                  i == 1 ? tags(tagsOfNodeTwo) : ""));
    }
    var options = new ReadOptions().profiles(List.of(Profile.CAR, Profile.BIKE, Profile.FOOT));
    MapFile map = read(xml + String.join("", elements) + "</osm>", options);
    run.accept(MapChange.newBuilder().setMap("m").setDefine(map.definition()).build());
    assertThat(((MapStatus) out.get(0)).getMessage()).isNull();
    return map;
  }

  private static String way(int id, String tagged, int... nodes) {
    String refs =
        IntStream.of(nodes).mapToObj("<nd ref='%d'/>"::formatted).collect(Collectors.joining());
    return "<way id='%d'>%s%s</way>".formatted(id, refs, tags(tagged));
  }

  private static String restriction(String tagged, String... members) {
    return Stream.of(members)
        .map(
            member ->
                "<member type='%s' role='%s' ref='%s'/>"
                    .formatted((Object[]) StringUtils.split(member)))
        .collect(
            Collectors.joining(
                "", "<relation id='1'>", tags("type=restriction " + tagged) + "</relation>"));
  }

  /** An underscore after a digit stands for a space. */
  private static String tags(String tagged) {
    return Stream.of(StringUtils.split(tagged))
        .map(tag -> tag.replaceAll("(?<=\\d)_", " ").split("=", 2))
        .map(tag -> "<tag k='%s' v='%s'/>".formatted(tag[0], tag[1]))
        .collect(Collectors.joining());
  }

  private String path(String profile, int from, int to) {
    return route(profile, from, to).getPath().stream()
        .map(Place::getNode)
        .collect(Collectors.joining(" "));
  }

  private FullPath route(String profile, int from, int to) {
    return ask(request(profile, from).setTo(Places.node(String.valueOf(to))));
  }

  private static RouteRequest.Builder request(String profile, int from) {
    return RouteRequest.newBuilder()
        .setAgent("a")
        .setMap("m")
        .setProfile(profile)
        .setFrom(Places.node(String.valueOf(from)));
  }

  private FullPath ask(RouteRequest.Builder request) {
    out.clear();
    run.accept(request.build());
    return (FullPath) out.stream().filter(FullPath.class::isInstance).findAny().orElseThrow();
  }
}
