package dev.wayfield.map;

import java.util.BitSet;

/** Makes the network for each kind of layout. */
final class Networks {
  private Networks() {}

  /** A network that follows the edits of {@code elements}, through {@link Network#update}. */
  static Network live(Layout layout, Surface elements, Profile profile) {
    return layout instanceof GridLayout grid
        ? new GridNetwork(grid, elements, profile)
        : new ArcNetwork((ArcLayout) layout, elements, elements.closed(), profile, true);
  }

  /** A network with other closures. It costs nothing to make, and is valid until the next edit. */
  static Network view(Layout layout, Surface elements, BitSet closed, Profile profile) {
    return layout instanceof GridLayout grid
        ? new GridView(grid, elements, closed, profile)
        : new ArcNetwork((ArcLayout) layout, elements, closed, profile, false);
  }
}
