package dev.wayfield.routing.fleet;

import dev.wayfield.events.Op;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.ResolvedEdit;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Who holds what, on one layout. It is an index of the members' {@link Holds}, and refuses any step
 * into another's room or a full zone.
 */
public final class ReservationTable {
  private final Layout layout;
  private final ClaimIndex index;
  private final Bookings bookings;
  private final Map<Member, List<Claim>> byMember = new HashMap<>();
  private final Int2ObjectMap<List<Zone>> zonesByNode = new Int2ObjectOpenHashMap<>();

  ReservationTable(Layout layout) {
    this.layout = layout;
    index = new ClaimIndex(layout);
    bookings = new Bookings(layout);
  }

  /** The member that holds a node, if any. Of several that report to be there, it is the oldest. */
  public @Nullable Member holder(int node) {
    Member oldest = null;
    for (Claim claim : index.at(node)) {
      oldest =
          oldest == null || claim.member().number() < oldest.number() ? claim.member() : oldest;
    }
    return oldest;
  }

  /** The zones that a node is in, by name. */
  public List<Zone> zonesAt(int node) {
    return zonesByNode.getOrDefault(node, List.of());
  }

  /** The members that keep one from a step between two nodes, in the order in which they joined. */
  public List<Member> blockers(Member member, int from, int to) {
    return blockers(member, Spot.at(layout, from, null), member.stepTo(from, to, layout));
  }

  /**
   * The same for any spots. If a zone is full, they include its occupants. Those that have booked
   * the room count too. Members that overlap where they stand do not keep each other from moving
   * apart.
   */
  public List<Member> blockers(Member member, Spot from, Spot to) {
    SortedSet<Member> found = inTheWay(index, member, from, to);
    boolean bound = bookings.binds(member);
    if (bound) {
      found.addAll(inTheWay(bookings.index(), member, from, to));
    }
    for (Zone zone : zonesAt(to.node())) {
      if (!zone.admits(member)) {
        found.addAll(zone.occupants());
      } else if (bound && zone.counts(member) && !zone.isOccupiedBy(member)) {
        bookings.addThoseIn(zone, found);
      }
    }
    return List.copyOf(found);
  }

  /** Of a step's blockers, those that hold some of its room. */
  public SortedSet<Member> holders(Member member, Spot from, Spot to) {
    return inTheWay(index, member, from, to);
  }

  /** Those whose joint {@linkplain Script scripts} will need some of its room. */
  public SortedSet<Member> bookers(Member member, Spot from, Spot to) {
    return inTheWay(bookings.index(), member, from, to);
  }

  /** Those whose joint scripts lead into a zone. */
  public SortedSet<Member> bookers(Zone zone) {
    SortedSet<Member> found = new TreeSet<>(Member.BY_NUMBER);
    bookings.addThoseIn(zone, found);
    return found;
  }

  /** Whether the places that a holder retains keep another member from a step. */
  public boolean retains(Member holder, Member member, Spot from, Spot to) {
    return holder.holds().retainedClaims(holder).stream()
        .anyMatch(claim -> bars(claim, member, from, to));
  }

  /** Whether one that stood on a spot, with a margin round it, would keep another from a step. */
  public boolean wouldBar(
      Member standing, Spot spot, double margin, Member member, Spot from, Spot to) {
    return bars(new Claim(standing, spot, spot, standing.radius() + margin), member, from, to);
  }

  /**
   * The others that hold room within a distance of the end of a wide member's path, oldest first.
   */
  public List<Member> within(Member member, double distance) {
    SortedSet<Member> found = new TreeSet<>(Member.BY_NUMBER);
    Spot end = member.holds().end();
    index.forEachOverlap(new Claim(member, end, end, distance), other -> found.add(other.member()));
    return List.copyOf(found);
  }

  /** Whether a member that stood on a spot would overlap another that stood on a second one. */
  public boolean overlap(Member one, Spot here, Member other, Spot there) {
    return index.overlap(Claim.at(one, here), Claim.at(other, there));
  }

  /**
   * The others whose room overlaps that of a member on a spot, in the order in which they joined.
   */
  public List<Member> overlapping(Member member, Spot spot) {
    SortedSet<Member> found = new TreeSet<>(Member.BY_NUMBER);
    index.forEachOverlap(Claim.at(member, spot), other -> found.add(other.member()));
    return List.copyOf(found);
  }

  /** The others whose room overlaps any of a member's, in the order in which they joined. */
  List<Member> overlapping(Member member) {
    SortedSet<Member> found = new TreeSet<>(Member.BY_NUMBER);
    claimsOf(member)
        .forEach(claim -> index.forEachOverlap(claim, other -> found.add(other.member())));
    return List.copyOf(found);
  }

  /** Whether a member's step leads into the room of another. */
  boolean runsInto(Member member, Spot from, Spot to, Member other) {
    return inTheWay(index, member, from, to).contains(other);
  }

  private boolean bars(Claim held, Member member, Spot from, Spot to) {
    List<Claim> wanted = new ArrayList<>(2);
    Claim.addStep(member, from, to, wanted);
    return wanted.stream()
        .anyMatch(claim -> index.overlap(claim, held) && !leadsAway(claim, from, to, held));
  }

  private SortedSet<Member> inTheWay(ClaimIndex claims, Member member, Spot from, Spot to) {
    SortedSet<Member> found = new TreeSet<>(Member.BY_NUMBER);
    List<Claim> wanted = new ArrayList<>(2);
    Claim.addStep(member, from, to, wanted);
    for (Claim claim : wanted) {
      claims.forEachOverlap(
          claim,
          other -> {
            if (!leadsAway(claim, from, to, other)) {
              found.add(other.member());
            }
          });
    }
    return found;
  }

  private boolean leadsAway(Claim step, Spot from, Spot to, Claim other) {
    Claim here = Claim.at(step.member(), from);
    if (other.has(to.node()) || !index.overlap(here, other)) {
      return false;
    }
    double before = here.distance(other);
    return Double.isInfinite(before)
        || (step.distance(other) >= before * (1 - Layout.TIE)
            && Claim.at(step.member(), to).distance(other) > before);
  }

  /** Follows a change in what a member holds. */
  void update(Member member) {
    List<Claim> now = member.holds().claims(member);
    List<Claim> before = claimsOf(member);
    // A large disc's claims are slow to index, and a step changes only those at the ends.
    Collection<Claim> kept = before.size() > 8 ? new HashSet<>(before) : new ArrayList<>(before);
    kept.retainAll(now.size() > 8 ? new HashSet<>(now) : now);
    before.stream().filter(claim -> !kept.contains(claim)).forEach(claim -> list(claim, -1));
    now.stream().filter(claim -> !kept.contains(claim)).forEach(claim -> list(claim, 1));
    byMember.put(member, new ArrayList<>(now));
    bookings.update(member);
  }

  /** Follows a change in a member's script. */
  void updateBookings(Member member) {
    bookings.update(member);
  }

  /**
   * As {@link #update}, for a path that has just grown by one step. It is quicker if that is long.
   */
  void extend(Member member) {
    List<Spot> path = member.holds().path();
    Spot from = path.get(path.size() - 2);
    Spot to = path.get(path.size() - 1);
    if (path.size() == 2 || !to.continuesFrom(from)) {
      update(member);
      return;
    }
    var step = new Claim(member, from, to, member.radius());
    List<Claim> claims = claimsOf(member);
    if (!claims.contains(step)) {
      claims.add(step);
      list(step, 1);
    }
  }

  void remove(Member member) {
    claimsOf(member).forEach(claim -> list(claim, -1));
    byMember.remove(member);
    bookings.remove(member);
  }

  /** Replaces the zones with those among a map's overlays. */
  void setZones(Collection<ResolvedEdit> overlays) {
    zonesByNode.clear();
    for (ResolvedEdit edit : overlays) {
      if (edit.op() == Op.ZONE) {
        var zone = new Zone(edit);
        for (int node : zone.nodes()) {
          zonesByNode.computeIfAbsent(node, (int unused) -> new ArrayList<>(1)).add(zone);
        }
      }
    }
    byMember.values().forEach(claims -> claims.forEach(claim -> countInZones(claim, 1)));
  }

  private List<Claim> claimsOf(Member member) {
    return byMember.getOrDefault(member, List.of());
  }

  private void list(Claim claim, int change) {
    if (change > 0) {
      index.add(claim);
    } else {
      index.remove(claim);
    }
    countInZones(claim, change);
  }

  private void countInZones(Claim claim, int change) {
    zonesAt(claim.from().node()).forEach(zone -> zone.count(claim.member(), change));
    zonesAt(claim.to().node()).forEach(zone -> zone.count(claim.member(), change));
  }
}
