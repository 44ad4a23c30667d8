package dev.wayfield.formats.graph;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions.Profile;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Builds a road graph from an OpenStreetMap extract. The file is read twice, for the ways and then
 * for their nodes, so that the many nodes of buildings and woods take no memory.
 */
public final class OsmReader {
  /** Receives the elements of an extract. */
  public interface Visitor {
    default void node(long id, double longitude, double latitude) {}

    default void way(long id, LongList nodes, Map<String, String> tags) {}

    default void relation(Map<String, String> tags) {}
  }

  /** An encoding of extracts. */
  public interface Encoding {
    void scan(MapSource source, Visitor visitor) throws IOException;
  }

  private record Way(LongList nodes, OsmAccess access) {}

  private static final long NO_LINE = MapFormatException.NO_LINE;

  private final MapSource source;
  private final Profile profile;
  private final List<Way> ways = new ArrayList<>();
  private final LongSet wayIds = new LongOpenHashSet();
  private final LongSet wanted = new LongOpenHashSet();
  private final Long2ObjectMap<Node> nodes = new Long2ObjectOpenHashMap<>();
  private long segments;

  private OsmReader(MapSource source) {
    this.source = source;
    this.profile = Objects.requireNonNullElse(source.options().profile(), Profile.CAR);
  }

  public static MapDefinition read(MapSource source, Encoding encoding) throws IOException {
    OsmReader reader = new OsmReader(source);
    encoding.scan(source, reader.new WayCollector());
    encoding.scan(source, reader.new NodeCollector());
    return reader.build();
  }

  private final class WayCollector implements Visitor {
    @Override
    public void way(long id, LongList path, Map<String, String> tags) {
      if (!tags.containsKey("highway")) {
        source.ignore("ways that are not highways");
        return;
      }
      OsmAccess access = OsmAccess.of(tags, profile);
      if (access == OsmAccess.NONE) {
        source.ignore("highways that are not for the profile " + profileName());
      } else if (wayIds.add(id)) {
        segments += Math.max(0, path.size() - 1);
        FileLimits.checkCount(source, NO_LINE, segments, FileLimits.EDGES, "edges");
        ways.add(new Way(path, access));
        wanted.addAll(path);
      }
    }

    @Override
    public void relation(Map<String, String> tags) {
      if (profile == Profile.CAR && tags.getOrDefault("type", "").startsWith("restriction")) {
        source.ignore("turn restrictions");
      }
    }
  }

  private final class NodeCollector implements Visitor {
    @Override
    public void node(long id, double longitude, double latitude) {
      if (!wanted.contains(id)) {
        return;
      }
      if (!LonLat.isValid(longitude, latitude)) {
        throw source.error("node " + id + " lies off the Earth", "fix its lat and lon");
      }
      nodes.put(id, new Node(Long.toString(id), longitude, latitude, null));
    }
  }

  private MapDefinition build() {
    GraphBuilder graph = new GraphBuilder();
    for (Way way : ways) {
      boolean backward = way.access == OsmAccess.BACKWARD;
      for (int i = 1; i < way.nodes.size(); i++) {
        Node from = nodes.get(way.nodes.getLong(backward ? i : i - 1));
        Node to = nodes.get(way.nodes.getLong(backward ? i - 1 : i));
        if (from == null || to == null) {
          source.ignore("road segments with a node outside the extract");
        } else if (way.nodes.getLong(i) != way.nodes.getLong(i - 1)) {
          graph.addIfNew(source, NO_LINE, from);
          graph.addIfNew(source, NO_LINE, to);
          boolean oneWay = way.access != OsmAccess.BOTH;
          graph.add(source, NO_LINE, Edges.of(from.getId(), to.getId(), null, oneWay, null));
        }
      }
    }
    if (graph.nodes().isEmpty()) {
      throw ways.isEmpty()
          ? source.error("no way suits the profile " + profileName(), "try another --profile")
          : source.error("the nodes of the ways are missing", "export the ways with their nodes");
    }
    return graph.build(source, true);
  }

  private String profileName() {
    return profile.name().toLowerCase(Locale.ROOT);
  }
}
