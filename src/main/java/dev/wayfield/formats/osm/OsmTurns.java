package dev.wayfield.formats.osm;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.ProfileFilter;
import dev.wayfield.events.Turn;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns barriers and turn restrictions into the sequences of nodes that a graph forbids. */
final class OsmTurns {
  /** No real junction or restriction comes near this, and the sequences grow with its square. */
  private static final int MAX_NODES = 256;

  private final MapSource source;
  private final Long2ObjectMap<OsmWay> ways;
  private final Map<OsmTraveller, Steps> steps = new EnumMap<>(OsmTraveller.class);
  private final Map<LongList, Set<OsmTraveller>> forbidden = new LinkedHashMap<>();

  /** The nodes that some barrier or restriction lies at or next to. */
  private final LongSet watched = new LongOpenHashSet();

  private final Long2ObjectMap<Set<OsmTraveller>> barriers;
  private final List<OsmRestriction> restrictions;

  OsmTurns(
      MapSource source,
      List<OsmTraveller> travellers,
      Long2ObjectMap<OsmWay> ways,
      Long2ObjectMap<Set<OsmTraveller>> barriers,
      List<OsmRestriction> restrictions) {
    this.source = source;
    this.ways = ways;
    this.barriers = barriers;
    this.restrictions = restrictions;
    travellers.forEach(traveller -> steps.put(traveller, new Steps()));
    watched.addAll(barriers.keySet());
    for (OsmRestriction restriction : restrictions) {
      for (OsmReader.Member member : restriction.members()) {
        OsmWay way = member.isWay() ? ways.get(member.id()) : null;
        watched.addAll(way == null ? LongList.of() : way.nodes());
      }
    }
  }

  /** Takes note of a step that the graph has for some travellers. */
  void addStep(long from, long to, Set<OsmTraveller> travellers) {
    if (watched.contains(from) || watched.contains(to)) {
      travellers.forEach(traveller -> requireNonNull(steps.get(traveller)).add(from, to));
    }
  }

  /** Call it once all steps are there. */
  List<Turn> turns(OsmProfiles profiles) {
    barriers.forEach((node, stopped) -> stopped.forEach(traveller -> addBarrier(node, traveller)));
    restrictions.forEach(this::addRestriction);
    List<Turn> turns = new ArrayList<>();
    forbidden.forEach(
        (nodes, travellers) -> {
          ProfileFilter filter = profiles.filter(travellers);
          List<String> ids = nodes.longStream().mapToObj(Long::toString).toList();
          turns.add(new Turn(ids, null, filter.getOnly(), filter.getExcept()));
        });
    return turns;
  }

  /** A barrier can be reached from each side, and only be left by the same. */
  private void addBarrier(long node, OsmTraveller traveller) {
    Steps roads = requireNonNull(steps.get(traveller));
    checkSize(Math.max(roads.before(node).size(), roads.after(node).size()), "roads at a barrier");
    for (long before : roads.before(node)) {
      for (long after : roads.after(node)) {
        if (before != after) {
          forbid(LongList.of(before, node, after), traveller);
        }
      }
    }
  }

  private void addRestriction(OsmRestriction restriction) {
    checkSize(restriction.members().size(), "members in a turn restriction");
    boolean isBroken = false;
    for (Map.Entry<OsmTraveller, Steps> entry : steps.entrySet()) {
      OsmTraveller traveller = entry.getKey();
      if (restriction.appliesTo(traveller)) {
        Optional<List<LongList>> sequences = restriction.forbidden(traveller, entry.getValue());
        isBroken |= sequences.isEmpty();
        sequences.orElse(List.of()).stream()
            .filter(entry.getValue()::canFollow)
            .forEach(nodes -> forbid(nodes, traveller));
      }
    }
    if (isBroken) {
      source.ignore("turn restrictions whose members make no turn");
    }
  }

  private void forbid(LongList nodes, OsmTraveller traveller) {
    forbidden.computeIfAbsent(nodes, unused -> EnumSet.noneOf(OsmTraveller.class)).add(traveller);
    FileLimits.checkCount(
        source, MapFormatException.NO_LINE, forbidden.size(), FileLimits.EDGES, "turns");
  }

  private void checkSize(int count, String things) {
    FileLimits.checkCount(source, MapFormatException.NO_LINE, count, MAX_NODES, things);
  }

  /** The steps of one traveller at the watched nodes. */
  private final class Steps implements OsmRestriction.Roads {
    private final Long2ObjectMap<LongList> successors = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectMap<LongList> predecessors = new Long2ObjectOpenHashMap<>();

    void add(long from, long to) {
      successors.computeIfAbsent(from, (long unused) -> new LongArrayList(2)).add(to);
      predecessors.computeIfAbsent(to, (long unused) -> new LongArrayList(2)).add(from);
    }

    @Override
    public @Nullable LongList nodesOf(long id) {
      OsmWay way = ways.get(id);
      return way == null ? null : way.nodes();
    }

    @Override
    public LongList after(long node) {
      return successors.getOrDefault(node, LongList.of());
    }

    LongList before(long node) {
      return predecessors.getOrDefault(node, LongList.of());
    }

    boolean canFollow(LongList nodes) {
      return IntStream.range(1, nodes.size())
          .allMatch(i -> after(nodes.getLong(i - 1)).contains(nodes.getLong(i)));
    }
  }
}
