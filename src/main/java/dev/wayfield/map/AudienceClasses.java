package dev.wayfield.map;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sorts profiles into classes that some audiences do not tell apart. The numbers of the classes do
 * not depend on the order of the audiences. It is immutable.
 */
public final class AudienceClasses {
  /** The class of agents with no profile, and so of every profile that no audience lists. */
  public static final int UNLISTED = 0;

  public static final AudienceClasses NONE = new AudienceClasses(List.of());

  private final List<Audience> audiences;
  private final Map<String, Integer> classByProfile = new HashMap<>();

  /** For each class, the indexes of the audiences that include it. */
  private final List<BitSet> memberships = new ArrayList<>();

  public AudienceClasses(Collection<Audience> distinct) {
    audiences = List.copyOf(distinct);
    var ofUnlisted = new BitSet();
    for (int i = 0; i < audiences.size(); i++) {
      ofUnlisted.set(i, audiences.get(i).includes(null));
    }
    SortedMap<String, BitSet> ofListed = new TreeMap<>();
    for (int i = 0; i < audiences.size(); i++) {
      for (String name : audiences.get(i).names().toList()) {
        ofListed
            .computeIfAbsent(name, unused -> (BitSet) ofUnlisted.clone())
            .set(i, audiences.get(i).includes(name));
      }
    }
    memberships.add(ofUnlisted);
    ofListed.forEach(
        (name, membership) -> {
          if (!memberships.contains(membership)) {
            memberships.add(membership);
          }
          classByProfile.put(name, memberships.indexOf(membership));
        });
  }

  public List<Audience> audiences() {
    return audiences;
  }

  public int count() {
    return memberships.size();
  }

  public int classOf(@Nullable String profile) {
    return profile == null ? UNLISTED : classByProfile.getOrDefault(profile, UNLISTED);
  }

  /** Whether the audience at an index includes the profiles of a class. */
  public boolean includes(int audience, int profileClass) {
    return memberships.get(profileClass).get(audience);
  }
}
