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

  /** A network with other closures. It costs nothing to make, and is valid until the next edit. */
  public static Network view(
      Layout layout, ElementStates elements, BitSet closed, Profile profile) {
    return layout instanceof GridLayout grid
        ? new GridNetwork(grid, elements, closed, profile)
        : new ArcNetwork((ArcLayout) layout, elements, closed, profile, false);
  }
}
