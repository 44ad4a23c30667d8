package dev.wayfield.routing.fleet;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.edit.ResolvedEdit;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;

/** An area in which only so many members may hold places, and those that do now. */
public final class Zone {
  private final ResolvedEdit edit;

  /** How many of each member's claims are in it. */
  private final Object2IntMap<Member> claims = new Object2IntOpenHashMap<>();

  Zone(ResolvedEdit edit) {
    this.edit = edit;
  }

  public String name() {
    return requireNonNull(edit.name());
  }

  /** Sorted. Not to be changed. */
  public int[] nodes() {
    return edit.elements();
  }

  public boolean contains(int node) {
    return IntSets.contains(nodes(), node);
  }

  /** Whether a member holds a place in it, may come to, or does not count. */
  public boolean admits(Member member) {
    return !counts(member) || claims.containsKey(member) || claims.size() < capacity();
  }

  public int capacity() {
    return edit.edit().getCapacity();
  }

  /** Whether a member retains a place in it, and so stays an occupant wherever it goes. */
  public boolean isRetainedBy(Member member) {
    return member.holds().retained().stream()
        .flatMap(List::stream)
        .anyMatch(spot -> contains(spot.node()) && !member.holds().hasOnPath(spot));
  }

  boolean isOccupiedBy(Member member) {
    return claims.containsKey(member);
  }

  /** Those that count toward its capacity, in the order in which they joined the fleet. */
  public List<Member> occupants() {
    return claims.keySet().stream().sorted(Member.BY_NUMBER).toList();
  }

  void count(Member member, int change) {
    if (counts(member) && claims.mergeInt(member, change, Integer::sum) == 0) {
      claims.removeInt(member);
    }
  }

  /** Whether its capacity applies to a member. */
  public boolean counts(Member member) {
    return edit.audience().includes(member.profile());
  }
}
