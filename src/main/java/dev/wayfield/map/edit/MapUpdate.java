package dev.wayfield.map.edit;

import dev.wayfield.map.Profiles;
import java.util.List;
import java.util.SortedSet;

/**
 * What one change did to a map, for all its profiles.
 *
 * @param views every profile is in exactly one of these
 * @param names the overlays and goals that were added, replaced or lifted
 * @param profilesBefore the profiles as they were declared before the change
 */
public record MapUpdate(List<ViewDelta> views, SortedSet<String> names, Profiles profilesBefore) {
  /** The pages that permanent edits wrote to, which are the same in every view. */
  public int[] pages() {
    return views.get(0).delta().pages();
  }

  /** Whether any profile has another view than before. Only then can a view have gone. */
  public boolean movedProfiles() {
    return views.stream().anyMatch(ViewDelta::moved);
  }

  /** The most elements that it changed in any view. */
  public int mostChanged() {
    return views.stream().mapToInt(view -> view.delta().changed().length).max().orElseThrow();
  }
}
