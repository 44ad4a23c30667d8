package dev.wayfield.map;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whom an overlay, a goal or an edge applies to, by the names of their profiles. */
public record Audience(SortedSet<String> only, SortedSet<String> except) {
  public static final Audience EVERYONE =
      new Audience(Collections.emptySortedSet(), Collections.emptySortedSet());

  public static Audience of(List<String> only, List<String> except) {
    return only.isEmpty() && except.isEmpty()
        ? EVERYONE
        : new Audience(new TreeSet<>(only), new TreeSet<>(except));
  }

  public boolean isEveryone() {
    return only.isEmpty() && except.isEmpty();
  }

  /** An agent with no profile is in neither list. */
  public boolean includes(@Nullable String profile) {
    return profile == null
        ? only.isEmpty()
        : (only.isEmpty() || only.contains(profile)) && !except.contains(profile);
  }

  /** The profiles in either list. */
  public Stream<String> names() {
    return Stream.concat(only.stream(), except.stream());
  }
}
