package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.Layout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.ReservationTable;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.Zone;
import dev.wayfield.routing.path.WorkMeter;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A member as a {@link JointSearch} sees it: its moves, and what is in the way of each. */
final class Participant {
  /** A region with this many places is taken to lead anywhere. */
  private static final int TRAP_SIZE = 256;

  /**
   * A move, with what the table says of it.
   *
   * @param holders those that hold or have booked some of its room
   * @param retainers those of them that would still hold some after moving away
   * @param reach no one is in its way who is this far from both its ends, plus the own radius
   */
  record Option(
      Move move,
      List<Member> holders,
      List<Member> retainers,
      List<Zone> zones,
      double reach,
      Map<Pose, Boolean> clashes) {}

  final Member member;
  final Roadmap roadmap;

  /** How far from its place a member with noisy positions may still hold room once it stands. */
  final double margin;

  private final Fleet fleet;
  private final WorkMeter meter;
  private final long kind;
  private final Int2ObjectMap<List<Option>> options = new Int2ObjectOpenHashMap<>();
  private final Map<Pose, Boolean> traps = new HashMap<>();
  private @Nullable RouteAhead route;

  Participant(Fleet fleet, Member member, WorkMeter meter, int spacing, boolean leads) {
    this.fleet = fleet;
    this.member = member;
    this.meter = meter;
    roadmap = Roadmap.coarse(fleet, member, meter, spacing);
    margin = member.radius() > 0 && spacing > 1 ? 2 * member.traits().tolerance() : 0;
    kind = leads ? 0 : HashCommon.murmurHash3(1L + Objects.hash(member.profile(), member.radius()));
  }

  /**
   * Its share of the hash of a joint state. Members of one kind have the same for the same place,
   * so states that differ only in which of them is where count as one.
   */
  long hash(Pose pose) {
    long place = pose.node == Layout.OFF_MAP ? ~(member.number() << 20 | pose.id) : pose.node;
    return HashCommon.murmurHash3(
        kind + HashCommon.murmurHash3(place + 1) + pose.approach.trail().hashCode());
  }

  List<Option> options(Pose from) {
    return options.computeIfAbsent(
        from.id, (int unused) -> roadmap.moves(from).stream().map(this::optionOf).toList());
  }

  /** Whether another that stands on a pose is in the way of a move. */
  boolean clashes(Option option, Participant other, Pose there) {
    Move move = option.move;
    if (there.equals(other.roadmap.start) && other.member.holds().reserved() == 0) {
      return option.holders.contains(other.member);
    }
    double reach = option.reach + other.member.radius() + other.margin;
    if (there.node != move.to.node
        && there.spot().distance(move.from.spot()) > reach
        && there.spot().distance(move.to.spot()) > reach) {
      return false;
    }
    return option.clashes.computeIfAbsent(
        there, unused -> move.anyStretch((from, to) -> other.bars(there, member, from, to)));
  }

  /** Whether, standing on a pose, it keeps another from a step. */
  boolean bars(Pose here, Member other, Spot from, Spot to) {
    return fleet.table().wouldBar(member, here.spot(), margin, other, from, to);
  }

  /** Whether it could not get back to its route from a pose, on a map of one-way arcs. */
  boolean isTrap(Pose pose) {
    if (!member.hasGoal() || roadmap.isTwoWay()) {
      return false;
    }
    RouteAhead own = route == null ? new RouteAhead(member.itinerary().route()) : route;
    route = own;
    Predicate<Pose> isSafe =
        each ->
            each.equals(roadmap.start)
                || !traps.getOrDefault(each, true)
                || own.indexOf(each, roadmap) != RouteAhead.OFF_ROUTE;
    if (!traps.containsKey(pose)) {
      traps.put(pose, roadmap.nearest(pose, isSafe, TRAP_SIZE).weight() == Network.NO_WAY);
    }
    return traps.get(pose);
  }

  private Option optionOf(Move move) {
    ReservationTable table = fleet.table();
    SortedSet<Member> holders = new TreeSet<>(Member.BY_NUMBER);
    List<Spot> corners = move.corners();
    double length = 0;
    for (int i = 1; i < corners.size(); i++) {
      holders.addAll(table.holders(member, corners.get(i - 1), corners.get(i)));
      holders.addAll(table.bookers(member, corners.get(i - 1), corners.get(i)));
      double stretch = corners.get(i - 1).distance(corners.get(i));
      length += Double.isFinite(stretch) ? stretch : 0;
    }
    meter.add(corners.size());
    List<Zone> zones = move.zones(table).stream().filter(zone -> zone.counts(member)).toList();
    zones.forEach(zone -> holders.addAll(table.bookers(zone)));
    return new Option(
        move,
        List.copyOf(holders),
        holders.stream()
            .filter(other -> move.anyStretch((from, to) -> table.retains(other, member, from, to)))
            .toList(),
        zones,
        length + member.radius() + fleet.layout().nodeSpan(),
        new HashMap<>());
  }
}
