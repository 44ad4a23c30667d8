package dev.wayfield.formats.osm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GraphBuilder;
import dev.wayfield.formats.graph.LonLat;
import dev.wayfield.formats.osm.OsmWayRules.Passage;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions.Profile;
import dev.wayfield.map.graph.GraphLayout;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds a road graph from an OpenStreetMap extract. The file is read twice, for the ways and then
 * for their nodes, so that the many nodes of buildings and woods take no memory.
 */
public final class OsmReader {
  /** Receives the elements of an extract. Tags are in lower case. */
  public interface Visitor {
    /** False spares an encoding the work of reading a node's tags. */
    default boolean wants(long node) {
      return false;
    }

    /** A node may come again with no tags, where a way holds its position. */
    default void node(long id, double longitude, double latitude, Map<String, String> tags) {}

    default void way(long id, LongList nodes, Map<String, String> tags) {}

    default void relation(List<Member> members, Map<String, String> tags) {}
  }

  /** A node or a way of a relation. */
  public record Member(String role, boolean isWay, long id) {}

  /** An encoding of extracts. */
  public interface Encoding {
    void scan(MapSource source, Visitor visitor) throws IOException;
  }

  private static final long NO_LINE = MapFormatException.NO_LINE;

  /** The keys that matter to a route, if they are not conditional. */
  private static final Pattern CONDITIONAL =
      Pattern.compile(
          "(access|vehicle|motor_vehicle|motorcar|bicycle|foot|oneway|restriction|locked"
              + "|max(speed|weight|height|width|length))(:.*)?:conditional|opening_hours");

  private final MapSource source;

  /** Empty if every highway is kept, both ways and with no rules. */
  private final List<OsmTraveller> travellers;

  private final Long2ObjectMap<OsmWay> ways = new Long2ObjectLinkedOpenHashMap<>();
  private final List<OsmRestriction> restrictions = new ArrayList<>();
  private final LongSet wanted = new LongOpenHashSet();
  private final Long2ObjectMap<Node> nodes = new Long2ObjectOpenHashMap<>();

  /** Whom each node stops, and whom it lets pass only to a destination. */
  private final Long2ObjectMap<Set<OsmTraveller>> barriers = new Long2ObjectLinkedOpenHashMap<>();

  private final Long2ObjectMap<Set<OsmTraveller>> gates = new Long2ObjectOpenHashMap<>();

  private OsmReader(MapSource source) {
    this.source = source;
    travellers =
        requireNonNullElse(source.options().profiles(), List.of(Profile.CAR)).stream()
            .filter(profile -> profile != Profile.ALL)
            .map(profile -> OsmTraveller.valueOf(profile.name()))
            .toList();
  }

  public static MapDefinition read(MapSource source, Encoding encoding) throws IOException {
    OsmReader reader = new OsmReader(source);
    encoding.scan(source, reader.new WayCollector());
    encoding.scan(source, reader.new NodeCollector());
    return reader.travellers.isEmpty() ? reader.buildWithoutRules() : reader.build();
  }

  private final class WayCollector implements Visitor {
    private final Map<OsmWay.Use, OsmWay.Use> uses = new HashMap<>();
    private long segments;

    @Override
    public void way(long id, LongList path, Map<String, String> all) {
      var tags = new OsmTags(all);
      var rules = new OsmWayRules(tags);
      if (!(travellers.isEmpty() ? tags.has("highway") : rules.isRoute())) {
        source.ignore("ways that are not highways");
        return;
      }
      OsmWay.Use use = uses.computeIfAbsent(OsmWay.Use.of(rules, travellers), same -> same);
      noteConditions(tags, "ways");
      if (use.isEmpty() && !travellers.isEmpty()) {
        source.ignore("highways that are not for the profile " + profileNames());
      } else if (!ways.containsKey(id) && path.size() > 1) {
        segments += path.size() - 1;
        FileLimits.checkCount(source, NO_LINE, segments, FileLimits.EDGES, "edges");
        LongList distinct = withoutRepeats(path);
        ways.put(id, new OsmWay(distinct, use, rules.isFerry() ? tags.get("duration") : ""));
        wanted.addAll(distinct);
        if (travellers.contains(OsmTraveller.CAR) && OsmSpeeds.hasUnreadableLimit(tags)) {
          source.ignore("values of maxspeed that name no speed");
        }
        if (!travellers.isEmpty() && rules.hasUnreadableOneWay()) {
          source.ignore("values of oneway that name no direction");
        }
      }
    }

    @Override
    public void relation(List<Member> members, Map<String, String> all) {
      var tags = new OsmTags(all);
      if (OsmRestriction.isOne(tags)) {
        noteConditions(tags, "turn restrictions");
        var restriction = new OsmRestriction(tags, members);
        if (travellers.stream().anyMatch(restriction::appliesTo)) {
          restrictions.add(restriction);
        } else if (travellers.stream().anyMatch(traveller -> traveller.isVehicle)) {
          source.ignore("turn restrictions that do not always bind the profile " + profileNames());
        }
      }
    }

    private static LongList withoutRepeats(LongList path) {
      return LongArrayList.toListWithExpectedSize(
          IntStream.range(0, path.size())
              .filter(i -> i == 0 || path.getLong(i) != path.getLong(i - 1))
              .mapToLong(path::getLong),
          path.size());
    }
  }

  private final class NodeCollector implements Visitor {
    @Override
    public boolean wants(long node) {
      return wanted.contains(node);
    }

    @Override
    public void node(long id, double longitude, double latitude, Map<String, String> all) {
      if (!LonLat.isValid(longitude, latitude)) {
        throw source.error("node " + id + " lies off the Earth", "fix its lat and lon");
      }
      nodes.put(id, new Node(Long.toString(id), longitude, latitude, null));
      if (all.isEmpty()) {
        return;
      }
      var tags = new OsmTags(all);
      // A shop's door may lie on a way, and its opening hours close nothing.
      if (tags.has("barrier") || !tags.has("opening_hours")) {
        noteConditions(tags, "barriers");
      }
      for (OsmTraveller traveller : travellers) {
        OsmAccess access = OsmBarriers.access(tags, traveller);
        if (access == OsmAccess.NO || access == OsmAccess.DESTINATION) {
          (access == OsmAccess.NO ? barriers : gates)
              .computeIfAbsent(id, (long unused) -> EnumSet.noneOf(OsmTraveller.class))
              .add(traveller);
        }
      }
    }
  }

  private void noteConditions(OsmTags tags, String things) {
    if (!travellers.isEmpty()
        && tags.all().keySet().stream().anyMatch(CONDITIONAL.asMatchPredicate())) {
      source.ignore("conditional tags and opening hours, on " + things);
    }
  }

  private MapDefinition build() {
    ways.replaceAll((id, way) -> way.duration().isEmpty() ? way : timed(way));
    var profiles = new OsmProfiles(travellers, ways.values().stream().map(OsmWay::use).distinct());
    var turns = new OsmTurns(source, travellers, ways, barriers, restrictions);
    MapDefinition definition =
        graphOf(
            (way, from, to) -> {
              turns.addStep(from, to, way.use().forward().keySet());
              turns.addStep(to, from, way.use().backward().keySet());
              return profiles.edges(
                  Long.toString(from), Long.toString(to), past(from, past(to, way.use())));
            });
    Graph graph = requireNonNull(definition.getGraph());
    graph.setTurns(turns.turns(profiles));
    if (travellers.contains(OsmTraveller.CAR)) {
      graph.setUTurnsAtJunctions(profiles.filter(EnumSet.of(OsmTraveller.CAR)));
    }
    profiles.declareIn(definition);
    return definition;
  }

  private MapDefinition buildWithoutRules() {
    return graphOf(
        (way, from, to) ->
            List.of(Edges.of(Long.toString(from), Long.toString(to), null, false, null)));
  }

  private interface SegmentEdges {
    List<Edge> of(OsmWay way, long from, long to);
  }

  private MapDefinition graphOf(SegmentEdges edges) {
    GraphBuilder graph = new GraphBuilder();
    for (OsmWay way : ways.values()) {
      for (int i = 1; i < way.nodes().size(); i++) {
        long from = way.nodes().getLong(i - 1);
        long to = way.nodes().getLong(i);
        if (!nodes.containsKey(from) || !nodes.containsKey(to)) {
          source.ignore("road segments with a node outside the extract");
          continue;
        }
        graph.addIfNew(source, NO_LINE, nodes.get(from));
        graph.addIfNew(source, NO_LINE, nodes.get(to));
        edges.of(way, from, to).forEach(edge -> graph.add(source, NO_LINE, edge));
      }
    }
    if (graph.nodes().isEmpty()) {
      throw ways.isEmpty()
          ? source.error("no way suits the profile " + profileNames(), "try another --profile")
          : source.error("the nodes of the ways are missing", "export the ways with their nodes");
    }
    return graph.build(source, true);
  }

  /** The segments at a gate that is for destinations only are so too. */
  private OsmWay.Use past(long node, OsmWay.Use use) {
    Set<OsmTraveller> limited = gates.get(node);
    return limited == null
        ? use
        : use.map(
            (who, passage) -> limited.contains(who) ? new Passage(true, passage.kmh()) : passage);
  }

  /** A ferry at the speed that its duration gives, if the extract has all of its crossing. */
  private OsmWay timed(OsmWay ferry) {
    List<Node> course = ferry.nodes().longStream().mapToObj(nodes::get).toList();
    double kmh =
        course.contains(null)
            ? Double.NaN
            : OsmSpeeds.ofCrossing(GraphLayout.metresAlong(course), ferry.duration());
    if (Double.isNaN(kmh)) {
      source.ignore("durations of ferries that are unreadable or leave the extract");
      return ferry;
    }
    OsmWay.Use use = ferry.use().map((who, passage) -> new Passage(passage.destinationOnly(), kmh));
    return new OsmWay(ferry.nodes(), use, "");
  }

  private String profileNames() {
    return travellers.isEmpty()
        ? "all"
        : travellers.stream().map(OsmTraveller::profileName).collect(Collectors.joining(" or "));
  }
}
