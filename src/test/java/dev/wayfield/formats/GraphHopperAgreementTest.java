package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.SharedData;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.Profile;
import dev.wayfield.map.Audience;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Routes random pairs on real extracts beside GraphHopper. The places are the middles of segments
 * that both let the profile use. {@code -Dpairs=1000} runs every extract and profile at that size.
 */
class GraphHopperAgreementTest {
  private static final int PAIRS = Integer.getInteger("pairs", 60);

  @TempDir Path folder;

  static Stream<Arguments> runs() {
    if (Integer.getInteger("pairs") == null) {
      return Stream.of(
          Arguments.of("Helsinki.osm.pbf", "car"), Arguments.of("monaco.osm.gz", "bike"));
    }
    return Stream.of("andorra.osm.pbf", "monaco.osm.gz", "Helsinki.osm.pbf")
        .filter(Pattern.compile(System.getProperty("maps", "")).asPredicate())
        .flatMap(file -> Stream.of("car", "bike", "foot").map(who -> Arguments.of(file, who)));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void routesAreAllowedThereAndTakeAboutAsLong(String file, String profile) throws IOException {
    Path extract = SharedData.path("graphs/" + file);
    var options = new ReadOptions().profiles(List.of(Profile.CAR, Profile.BIKE, Profile.FOOT));
    MapDefinition map = MapFiles.read(extract, options).definition();
    List<EventRecord> out = new ArrayList<>();
    var planner = new LocalRun(out::add);
    planner.accept(MapChange.newBuilder().setMap("m").setDefine(map).build());
    Map<String, Integer> objections = new TreeMap<>();
    List<String> disagreements = new ArrayList<>();
    var ratios = new DoubleArrayList();

    try (var peer = new GraphHopperRoads(extract, profile, folder)) {
      List<Place> places = middles(map.getGraph(), profile, peer);
      var random = new Random(1);
      for (int i = 0; i < PAIRS; i++) {
        Place from = places.get(random.nextInt(places.size()));
        Place to = places.get(random.nextInt(places.size()));
        out.clear();
        // So small a snap keeps a place on its island, as GraphHopper is set to.
        planner.accept(
            RouteRequest.newBuilder()
                .setAgent("a")
                .setMap("m")
                .setProfile(profile)
                .setFrom(from)
                .setTo(to)
                .setSnap(0.01)
                .setFastest(true)
                .build());
        var ours =
            (FullPath) out.stream().filter(FullPath.class::isInstance).findAny().orElseThrow();
        OptionalDouble theirs = peer.seconds(from, to);
        peer.objection(ours.getPath().stream().filter(place -> place.getNode() != null).toList())
            .ifPresent(objection -> objections.merge(objection, 1, Integer::sum));
        if ((ours.getSeconds() != null) != theirs.isPresent()) {
          disagreements.add(
              "%s,%s to %s,%s is %s"
                  .formatted(from.getX(), from.getY(), to.getX(), to.getY(), ours.getStatus()));
        } else if (theirs.orElse(0) > 0) {
          ratios.add(ours.getSeconds() / theirs.getAsDouble());
        }
      }
    }

    ratios.sort(null);
    double median = ratios.getDouble(ratios.size() / 2);
    System.out.printf(
        "%s, %s: %d pairs, %d routed by both, %d by one only, %d forbidden, median seconds x%.3f%n",
        file,
        profile,
        PAIRS,
        ratios.size(),
        disagreements.size(),
        objections.values().stream().mapToInt(count -> count).sum(),
        median);
    assertThat(objections).isEmpty();
    assertThat(disagreements).hasSizeLessThanOrEqualTo((PAIRS + 99) / 100);
    assertThat(median).isBetween(0.85, 1.15);
  }

  private static List<Place> middles(Graph graph, String profile, GraphHopperRoads peer) {
    Map<String, Node> nodes = new HashMap<>();
    graph.getNodes().forEach(node -> nodes.put(node.getId(), node));
    List<Place> middles = new ArrayList<>();
    for (Edge edge : graph.getEdges()) {
      Node from = nodes.get(edge.getFrom());
      Node to = nodes.get(edge.getTo());
      if (Audience.of(edge.getOnly(), edge.getExcept()).includes(profile)
          && peer.allows(from, to)) {
        middles.add(Places.at((from.getX() + to.getX()) / 2, (from.getY() + to.getY()) / 2));
      }
    }
    return middles.stream().filter(peer::covers).toList();
  }
}
