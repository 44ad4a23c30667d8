package dev.wayfield.map.network;

import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.grid.GridLayout;
import java.util.BitSet;

/** Makes the network for each kind of layout. */
public final class Networks {
  private Networks() {}

  /** A network that follows the edits of {@code elements}, through {@link Network#update}. */
  public static Network live(Layout layout, ElementStates elements, Profile profile) {
    return layout instanceof GridLayout grid
        ? new LiveGridNetwork(grid, elements, profile)
        : new ArcNetwork((ArcLayout) layout, elements, elements.closed(), profile, true);
  }

  /**
   * A network of a cut mesh, which no edit will change.
   *
   * @param closed the {@code obstacles}, and the margins that the agent's radius keeps round them
   * @param shared whether requests share it, so that what is derived from it is worth keeping
   */
  public static Network eroded(
      ArcLayout layout, ElementStates elements, BitSet obstacles, BitSet closed, boolean shared) {
    return new ArcNetwork(layout, elements, obstacles, closed, Profile.POINT, shared);
  }

  /**
   * A view with only the permanent walls closed. It has no links, since a closure on an end closes
   * one.
   */
  public static Network withoutClosures(Layout layout, ElementStates elements, Profile profile) {
    return view(layout, elements, elements.walls(), profile).withoutLinks();
  }

  /** A network with other closures. It costs nothing to make, and is valid until the next edit. */
  public static Network view(
      Layout layout, ElementStates elements, BitSet closed, Profile profile) {
    return layout instanceof GridLayout grid
        ? new GridNetwork(grid, elements, closed, profile)
        : new ArcNetwork((ArcLayout) layout, elements, closed, profile, false);
  }
}
