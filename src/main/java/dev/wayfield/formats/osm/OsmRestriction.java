package dev.wayfield.formats.osm;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A relation that restricts turns: from some ways, by a node or by ways, to others. */
record OsmRestriction(OsmTags tags, List<OsmReader.Member> members) {
  /** What a restriction needs to know of the roads. */
  interface Roads {
    /** Null if the way was left out, or is not in the extract. */
    @Nullable LongList nodesOf(long way);

    /** The nodes to which the traveller may go from one. */
    LongList after(long node);
  }

  static boolean isOne(OsmTags tags) {
    return tags.is("type", "restriction") || tags.get("type").startsWith("restriction:");
  }

  /** Whether it always binds a traveller. Walkers are bound only by one that names them. */
  boolean appliesTo(OsmTraveller traveller) {
    String kind = kind(traveller);
    return (kind.startsWith("no_") || kind.startsWith("only_"))
        && !kind.endsWith("_on_red")
        && Collections.disjoint(OsmTags.list(tags.get("except")), traveller.modes);
  }

  private String kind(OsmTraveller traveller) {
    String own = tags.first(traveller.modes.stream().map(mode -> "restriction:" + mode).toList());
    String mode = StringUtils.substringAfter(tags.get("type"), ':');
    boolean isMeant = mode.isEmpty() ? traveller.isVehicle : traveller.modes.contains(mode);
    return own.isEmpty() && isMeant ? tags.get("restriction") : own;
  }

  /** The sequences of nodes that it forbids; empty if its members do not make a turn. */
  Optional<List<LongList>> forbidden(OsmTraveller traveller, Roads roads) {
    LongList fromWays = ids("from", true);
    LongList toWays = ids("to", true);
    LongList viaNodes = ids("via", false);
    LongList viaWays = ids("via", true);
    if (fromWays.isEmpty() || toWays.isEmpty() || viaNodes.size() != (viaWays.isEmpty() ? 1 : 0)) {
      return Optional.empty();
    }
    List<LongList> sequences = new ArrayList<>();
    if (viaWays.longStream().anyMatch(way -> roads.nodesOf(way) == null)) {
      return Optional.of(sequences);
    }
    boolean isOnly = kind(traveller).startsWith("only_");
    for (long from : fromWays) {
      LongList fromNodes = roads.nodesOf(from);
      if (fromNodes == null) {
        continue;
      }
      List<LongList> vias = viaWays.isEmpty() ? List.of(viaNodes) : chains(viaWays, roads);
      boolean fits = false;
      for (LongList via : vias) {
        long first = via.getLong(0);
        LongList befores = neighbours(fromNodes, first, node -> roads.after(node).contains(first));
        LongList targets = targets(toWays, last(via), roads);
        if (befores.isEmpty() || targets == null) {
          continue;
        }
        fits = true;
        for (long before : befores) {
          var path = LongArrayList.of(before);
          path.addAll(via);
          if (isOnly) {
            addAllOthers(path, targets, roads, sequences);
          } else {
            targets.forEach((long target) -> sequences.add(then(path, target)));
          }
        }
      }
      if (!fits) {
        return Optional.empty();
      }
    }
    return Optional.of(sequences);
  }

  /** Once past the first two nodes of a path, one must keep to it and go on to a target. */
  private static void addAllOthers(
      LongList path, LongList targets, Roads roads, List<LongList> sequences) {
    for (int end = 2; end <= path.size(); end++) {
      LongList allowed = end < path.size() ? path.subList(end, end + 1) : targets;
      for (long next : roads.after(path.getLong(end - 1))) {
        if (!allowed.contains(next)) {
          sequences.add(then(path.subList(0, end), next));
        }
      }
    }
  }

  /** The first nodes of the ways that are there; null if one of those does not start at the via. */
  private static @Nullable LongList targets(LongList toWays, long last, Roads roads) {
    var targets = new LongArrayList();
    for (long way : toWays) {
      LongList nodes = roads.nodesOf(way);
      if (nodes != null && !targets.addAll(neighbours(nodes, last, roads.after(last)::contains))) {
        return null;
      }
    }
    return targets;
  }

  /**
   * The nodes next to one on a way. The way should end there. If it runs on, it is still clear
   * which half is meant as long as only one can be travelled.
   */
  private static LongList neighbours(LongList way, long node, LongPredicate isTravelled) {
    var found = new LongArrayList();
    int last = way.size() - 1;
    if (last > 0 && way.getLong(0) == node) {
      found.add(way.getLong(1));
    }
    if (last > 0 && way.getLong(last) == node) {
      found.add(way.getLong(last - 1));
    }
    int inside = way.indexOf(node);
    if (found.isEmpty() && inside > 0) {
      LongList both = LongList.of(way.getLong(inside - 1), way.getLong(inside + 1));
      both.longStream().filter(isTravelled).forEach(found::add);
      return found.size() == 1 ? found : LongList.of();
    }
    return found;
  }

  /** The nodes along some ways that join end to end, in both directions; none if they do not. */
  private static List<LongList> chains(LongList ways, Roads roads) {
    Deque<LongList> left = new ArrayDeque<>();
    ways.longStream().distinct().forEach(way -> left.add(requireNonNull(roads.nodesOf(way))));
    LongList chain = new LongArrayList(left.remove());
    for (int misses = 0; !left.isEmpty(); ) {
      LongList way = left.remove();
      if (!touchesEnd(chain, way)) {
        chain = reversed(chain);
      }
      if (touchesEnd(chain, way)) {
        LongList onward = way.getLong(0) == last(chain) ? way : reversed(way);
        chain.addAll(onward.subList(1, onward.size()));
        misses = 0;
      } else if (++misses > left.size()) {
        return List.of();
      } else {
        left.add(way);
      }
    }
    return List.of(chain, reversed(chain));
  }

  private static boolean touchesEnd(LongList chain, LongList way) {
    return way.getLong(0) == last(chain) || last(way) == last(chain);
  }

  private static long last(LongList nodes) {
    return nodes.getLong(nodes.size() - 1);
  }

  private static LongList reversed(LongList nodes) {
    return LongArrayList.wrap(LongArrays.reverse(nodes.toLongArray()));
  }

  private static LongList then(LongList path, long node) {
    var longer = new LongArrayList(path);
    longer.add(node);
    return longer;
  }

  private LongList ids(String role, boolean ofWays) {
    return LongArrayList.toList(
        members.stream()
            .filter(member -> member.role().equals(role) && member.isWay() == ofWays)
            .mapToLong(OsmReader.Member::id));
  }
}
