package dev.wayfield.formats;

import com.graphhopper.GHRequest;
import com.graphhopper.GHResponse;
import com.graphhopper.GraphHopper;
import com.graphhopper.json.Statement;
import com.graphhopper.routing.weighting.Weighting;
import com.graphhopper.storage.BaseGraph;
import com.graphhopper.util.CustomModel;
import com.graphhopper.util.EdgeIterator;
import com.graphhopper.util.EdgeIteratorState;
import com.graphhopper.util.FetchMode;
import com.graphhopper.util.Helper;
import com.graphhopper.util.PMap;
import com.graphhopper.util.PointList;
import com.graphhopper.util.TurnCostsConfig;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.formats.osm.OsmPbfParser;
import dev.wayfield.formats.osm.OsmReader;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** An extract as GraphHopper imports it, with turn costs and its own rules for one profile. */
final class GraphHopperRoads implements AutoCloseable {
  /** A step between two points, by their rounded coordinates. */
  private record Step(long from, long to) {}

  /** A step of one of GraphHopper's edges, in one direction. */
  private record Progress(int edgeKey, int step) {}

  private final GraphHopper hopper = new GraphHopper();
  private final BaseGraph graph;
  private final Weighting weighting;
  private final Map<Step, List<Progress>> bySteps = new HashMap<>();

  /** Its priorities, which prefer quiet roads, are left out: both routers look for the fastest. */
  GraphHopperRoads(Path extract, String profileName, Path folder) throws IOException {
    var model = new CustomModel().setDistanceInfluence(0.0);
    String closed =
        switch (profileName) {
          case "car" -> "!car_access";
          case "bike" -> "!bike_access || mtb_rating > 2 || hike_rating > 1";
          default -> "!foot_access || hike_rating > 1";
        };
    model.addToPriority(Statement.If(closed, Statement.Op.MULTIPLY, "0"));
    model.addToSpeed(Statement.If("true", Statement.Op.LIMIT, profileName + "_average_speed"));
    var profile = new com.graphhopper.config.Profile("p").setCustomModel(model);
    if (!profileName.equals("foot")) {
      List<String> modes =
          profileName.equals("car") ? List.of("motorcar", "motor_vehicle") : List.of("bicycle");
      profile.setTurnCostsConfig(new TurnCostsConfig(modes, 0));
    }
    hopper
        .setOSMFile(asXml(extract, folder.resolve("extract.osm")).toString())
        .setGraphHopperLocation(folder.resolve("graph").toString())
        .setEncodedValuesString(
            "%1$s_access,%1$s_average_speed,hike_rating,mtb_rating".formatted(profileName))
        .setProfiles(profile)
        .setMinNetworkSize(0)
        .setSortGraph(false)
        .setStoreOnFlush(false);
    hopper.getReaderConfig().setMaxWayPointDistance(0);
    hopper.importOrLoad();
    graph = hopper.getBaseGraph();
    weighting = hopper.createWeighting(profile, new PMap());
    for (int key = 0; key < 2 * graph.getEdges(); key++) {
      PointList line = edge(key).fetchWayGeometry(FetchMode.ALL);
      for (int i = 1; i < line.size(); i++) {
        var step =
            new Step(
                point(line.getLon(i - 1), line.getLat(i - 1)),
                point(line.getLon(i), line.getLat(i)));
        bySteps.computeIfAbsent(step, unused -> new ArrayList<>()).add(new Progress(key, i));
      }
    }
  }

  /** Whether it lets the profile go from one node to the next. */
  boolean allows(Node from, Node to) {
    return !open(point(from.getX(), from.getY()), point(to.getX(), to.getY())).isEmpty();
  }

  /**
   * It refuses a place outside the box of its junctions, even one on a road that bends out of it.
   */
  boolean covers(Place place) {
    return graph.getBounds().contains(place.getY(), place.getX());
  }

  /** The seconds of its fastest route; empty if it has none. */
  OptionalDouble seconds(Place from, Place to) {
    var request = new GHRequest(from.getY(), from.getX(), to.getY(), to.getX()).setProfile("p");
    request.putHint("instructions", false).putHint("calc_points", false);
    GHResponse response = hopper.route(request);
    return response.hasErrors()
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) response.getBest().getTime() / 1000);
  }

  /**
   * The first thing on a path of nodes that it forbids, if any. It keeps copies of the edges of
   * some restrictions, so the path is followed on all edges that fit at once.
   */
  Optional<String> objection(List<Place> path) {
    Set<Progress> ways = Set.of();
    for (int i = 1; i < path.size(); i++) {
      Place from = path.get(i - 1);
      Place to = path.get(i);
      long start = point(from.getX(), from.getY());
      long end = point(to.getX(), to.getY());
      if (start == end) {
        continue;
      }
      List<Progress> onward = open(start, end);
      if (onward.isEmpty()) {
        return Optional.of("the road from " + from.getNode() + " to " + to.getNode());
      }
      Set<Progress> before = ways;
      ways =
          onward.stream()
              .filter(next -> before.isEmpty() || before.stream().anyMatch(way -> leads(way, next)))
              .collect(Collectors.toSet());
      if (ways.isEmpty()) {
        return Optional.of("the turn at " + from.getNode() + " to " + to.getNode());
      }
    }
    return Optional.empty();
  }

  /** GraphHopper has no nodes inside an edge, so it has no rule on turning round there. */
  private boolean leads(Progress way, Progress next) {
    int steps = edge(way.edgeKey).fetchWayGeometry(FetchMode.ALL).size() - 1;
    if (way.step < steps || next.step > 1) {
      return way.edgeKey / 2 == next.edgeKey / 2;
    }
    return leads(edge(way.edgeKey), edge(next.edgeKey), 3);
  }

  /** A barrier is an edge of no length between two others. */
  private boolean leads(EdgeIteratorState in, EdgeIteratorState out, int barriersLeft) {
    if (in.getAdjNode() == out.getBaseNode()) {
      return Double.isFinite(
          weighting.calcTurnWeight(in.getEdge(), in.getAdjNode(), out.getEdge()));
    }
    EdgeIterator next = graph.createEdgeExplorer().setBaseNode(in.getAdjNode());
    while (barriersLeft > 0 && next.next()) {
      EdgeIteratorState barrier = next.detach(false);
      if (barrier.getDistance() < 0.05
          && isOpen(barrier)
          && leads(in, barrier, 0)
          && leads(barrier, out, barriersLeft - 1)) {
        return true;
      }
    }
    return false;
  }

  private List<Progress> open(long from, long to) {
    return bySteps.getOrDefault(new Step(from, to), List.of()).stream()
        .filter(way -> isOpen(edge(way.edgeKey)))
        .toList();
  }

  private boolean isOpen(EdgeIteratorState edge) {
    return Double.isFinite(weighting.calcEdgeWeight(edge, false));
  }

  private EdgeIteratorState edge(int key) {
    return graph.getEdgeIteratorStateForKey(key);
  }

  private static long point(double longitude, double latitude) {
    return (long) Helper.degreeToInt(longitude) << 32 ^ Helper.degreeToInt(latitude);
  }

  /** Its reader of PBF is not on the class path, since that would replace ours. */
  private static Path asXml(Path extract, Path file) throws IOException {
    if (!extract.toString().endsWith(".pbf")) {
      return extract;
    }
    var xml = new StringBuilder("<?xml version='1.0' encoding='UTF-8'?><osm version='0.6'>");
    OsmPbfParser.scan(
        new MapSource(extract, new ReadOptions()),
        new OsmReader.Visitor() {
          private final LongSet present = new LongOpenHashSet();
          private int relations;

          @Override
          public boolean wants(long node) {
            return true;
          }

          @Override
          public void node(long id, double longitude, double latitude, Map<String, String> tags) {
            present.add(id);
            xml.append("<node id='" + id + "' lon='" + longitude + "' lat='" + latitude + "'>");
            end("node", tags);
          }

          /**
           * It would join the nodes on both sides of a gap in a clipped way, so that is cut there.
           */
          @Override
          public void way(long id, LongList nodes, Map<String, String> tags) {
            long partId = id;
            for (int first = 0, end = 0; first < nodes.size(); first = ++end) {
              while (end < nodes.size() && present.contains(nodes.getLong(end))) {
                end++;
              }
              if (end - first > 1) {
                xml.append("<way id='" + partId + "'>");
                nodes
                    .subList(first, end)
                    .forEach((long node) -> xml.append("<nd ref='" + node + "'/>"));
                end("way", tags);
                partId += 1L << 40;
              }
            }
          }

          @Override
          public void relation(List<OsmReader.Member> members, Map<String, String> tags) {
            xml.append("<relation id='" + ++relations + "'>");
            for (OsmReader.Member member : members) {
              xml.append(
                  "<member type='%s' ref='%d' role='%s'/>"
                      .formatted(
                          member.isWay() ? "way" : "node", member.id(), plain(member.role())));
            }
            end("relation", tags);
          }

          private void end(String element, Map<String, String> tags) {
            tags.forEach((k, v) -> xml.append("<tag k='" + plain(k) + "' v='" + plain(v) + "'/>"));
            xml.append("</" + element + ">\n");
          }

          private String plain(String text) {
            return StringUtils.replaceChars(text, "<&'", "   ");
          }
        });
    return Files.writeString(file, xml.append("</osm>"));
  }

  @Override
  public void close() {
    hopper.close();
  }
}
