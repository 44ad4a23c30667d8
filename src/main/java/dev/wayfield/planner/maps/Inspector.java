package dev.wayfield.planner.maps;

import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;

/** Sees what a change would do before it is done, and refuses it with a {@link MapException}. */
public interface Inspector {
  /** For changes that were accepted already. */
  Inspector NONE = new Inspector() {};

  /** The change defines its map. The overlays and goals that it inherits follow as edits. */
  default void onLayout(Layout layout) {}

  default void onEdit(CheckedEdit edit) {}
}
