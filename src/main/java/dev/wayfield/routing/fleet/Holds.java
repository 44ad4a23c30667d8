package dev.wayfield.routing.fleet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the places that one member holds. If it is in a {@link Fleet}, only that changes them.
 *
 * <p>Its <em>path</em> begins where it is taken to be. The first steps of that are
 * <em>granted</em>, which means that it was told of them. The rest is only reserved, and can be
 * taken back.
 */
public final class Holds {
  private static final int MAX_RETAINED = 1000;

  /** What it may not have cleared yet, up to the start of its path. */
  private final List<Spot> behind;

  private final List<Spot> path;
  private int granted;

  /** How many places after the first were closed when they were reserved, as its way out. */
  private int enclosed;

  /** Stretches that are no longer its grant, but on which it may still be. */
  private final List<List<Spot>> retained;

  /**
   * Where it said it was when it joined, halted or strayed. No grant led it there, so it may be
   * anywhere within its tolerance of that, until it is well on its way.
   */
  private @Nullable Spot sighting;

  public Holds(
      List<Spot> behind,
      List<Spot> path,
      int granted,
      int enclosed,
      List<List<Spot>> retained,
      @Nullable Spot sighting) {
    this.enclosed = enclosed;
    this.sighting = sighting;
    this.behind = new ArrayList<>(behind);
    this.path = new ArrayList<>(path);
    this.granted = granted;
    this.retained = new ArrayList<>(retained);
  }

  public static Holds at(Spot spot) {
    return new Holds(List.of(), List.of(spot), 0, 0, List.of(), null);
  }

  public Spot from() {
    return path.get(0);
  }

  /** Where its path ends, and so where its next move starts. */
  public Spot end() {
    return path.get(path.size() - 1);
  }

  public List<Spot> path() {
    return Collections.unmodifiableList(path);
  }

  public boolean hasOnPath(Spot spot) {
    return indexOf(path, spot) >= 0;
  }

  /** How many steps its path has. */
  public int reserved() {
    return path.size() - 1;
  }

  /** How many of those are granted. */
  public int granted() {
    return granted;
  }

  /** Where it is, and the places that it may enter. */
  public List<Spot> grant() {
    return path().subList(0, granted + 1);
  }

  public List<Spot> behind() {
    return Collections.unmodifiableList(behind);
  }

  public List<List<Spot>> retained() {
    return Collections.unmodifiableList(retained);
  }

  public @Nullable Spot sighting() {
    return sighting;
  }

  void setSighting(@Nullable Spot spot) {
    sighting = spot;
  }

  public int enclosed() {
    return enclosed;
  }

  void reserve(Spot next, boolean isClosed) {
    path.add(next);
    enclosed = isClosed ? reserved() : enclosed;
  }

  void grantNext() {
    granted++;
  }

  /** Ends the path after so many steps. What was granted beyond that is retained. */
  void cut(int steps) {
    if (steps < granted) {
      retained.add(List.copyOf(path.subList(steps, granted + 1)));
      granted = steps;
    }
    path.subList(steps + 1, path.size()).clear();
    enclosed = Math.min(enclosed, steps);
  }

  /** It has come so many steps along its grant, and holds only {@code stillBehind} of those. */
  void advance(int steps, List<Spot> stillBehind) {
    List<Spot> passed = path.subList(0, steps);
    Spot reached = path.get(steps);
    for (int i = 0; i < steps; i++) {
      // It may have come by an earlier grant, on which a place that it skipped is still to come.
      if (i == 0 || !isRetainedBeyond(passed.get(i), reached)) {
        forget(passed.get(i));
      }
    }
    passed.clear();
    granted -= steps;
    enclosed = Math.max(0, enclosed - steps);
    behind.clear();
    behind.addAll(stillBehind);
  }

  private boolean isRetainedBeyond(Spot spot, Spot reached) {
    return retained.stream()
        .anyMatch(
            stretch ->
                indexOf(stretch, reached) >= 0
                    && indexOf(stretch, spot) > indexOf(stretch, reached));
  }

  /** A place that it has left by a later grant is no longer held for an earlier one. */
  private void forget(Spot left) {
    for (int i = retained.size() - 1; i >= 0; i--) {
      List<Spot> stretch = retained.get(i);
      int index = indexOf(stretch, left);
      if (index >= 0) {
        retained.remove(i);
        Stream.of(stretch.subList(0, index), stretch.subList(index + 1, stretch.size()))
            .filter(part -> !part.isEmpty())
            .forEach(part -> retained.add(List.copyOf(part)));
      }
    }
  }

  /**
   * It acts on the grant that it had before a cut, so that becomes its path again. False if this
   * retained stretch does not branch off its grant.
   */
  boolean revertTo(List<Spot> stretch) {
    int branch = indexOf(grant(), stretch.get(0));
    if (branch < 0) {
      return false;
    }
    retained.remove(stretch);
    cut(branch);
    path.addAll(stretch.subList(1, stretch.size()));
    granted = reserved();
    return true;
  }

  /** It is somewhere else than its grant, and may yet be on any place that it held. */
  void displace(Spot spot) {
    List<Spot> old = Stream.concat(behind.stream(), grant().stream()).toList();
    if (old.size() > 1 || retained.stream().noneMatch(stretch -> indexOf(stretch, from()) >= 0)) {
      retained.add(old);
    }
    // A member that is driven about with no halt must not fill the heap. No grant is ever dropped.
    if (retained.size() > MAX_RETAINED) {
      retained.stream()
          .filter(stretch -> stretch.size() == 1)
          .findFirst()
          .ifPresent(retained::remove);
    }
    restartAt(spot);
  }

  /**
   * Follows a grant that a fleet has sent, with the place that it starts from. This is for a reader
   * of answers, who has no fleet and sees no positions between places.
   */
  public void follow(List<Spot> sent) {
    Spot at = sent.get(0);
    boolean reverts =
        indexOf(grant(), at) < 0
            && List.copyOf(retained).stream()
                .anyMatch(stretch -> indexOf(stretch, at) >= 0 && revertTo(stretch));
    int come = indexOf(grant(), at);
    if (come < 0) {
      displace(at);
    } else {
      advance(come, List.of());
      int shared = 0;
      while (!reverts && shared < granted && indexOf(sent, path.get(shared + 1)) == shared + 1) {
        shared++;
      }
      cut(shared);
    }
    path.clear();
    path.addAll(sent);
    granted = reserved();
  }

  /** It has no path, and is taken to be on another spot. The one that it had is behind it. */
  void replaceStart(Spot spot) {
    behind.add(from());
    path.set(0, spot);
  }

  /** It stands on a spot, and will not move. */
  void halt(Spot spot) {
    retained.clear();
    restartAt(spot);
  }

  private void restartAt(Spot spot) {
    behind.clear();
    path.clear();
    path.add(spot);
    granted = 0;
    enclosed = 0;
  }

  List<Claim> claims(Member member) {
    List<Claim> claims = new ArrayList<>(path.size());
    addClaims(
        member,
        behind.isEmpty() ? path : Stream.concat(behind.stream(), path.stream()).toList(),
        claims);
    retained.forEach(stretch -> addClaims(member, stretch, claims));
    if (sighting != null && member.radius() > 0) {
      claims.add(
          new Claim(member, sighting, sighting, member.radius() + member.traits.tolerance()));
    }
    return claims.size() == 1 ? claims : claims.stream().distinct().toList();
  }

  /** What it will still retain once it has left all the places of its path. */
  List<Claim> retainedClaims(Member member) {
    if (retained.isEmpty()) {
      return List.of();
    }
    var later = new Holds(List.of(), path, 0, 0, retained, null);
    path.forEach(later::forget);
    List<Claim> claims = new ArrayList<>();
    later.retained.forEach(stretch -> addClaims(member, stretch, claims));
    return claims;
  }

  private static void addClaims(Member member, List<Spot> stretch, List<Claim> claims) {
    if (stretch.size() == 1) {
      claims.add(Claim.at(member, stretch.get(0)));
    }
    for (int i = 1; i < stretch.size(); i++) {
      Claim.addStep(member, stretch.get(i - 1), stretch.get(i), claims);
    }
  }

  static int indexOf(List<Spot> spots, Spot wanted) {
    for (int i = 0; i < spots.size(); i++) {
      if (spots.get(i).coincides(wanted)) {
        return i;
      }
    }
    return -1;
  }
}
