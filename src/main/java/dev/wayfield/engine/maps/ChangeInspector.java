package dev.wayfield.engine.maps;

import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.EditInspector;

/** Sees what a change would do before it is done, and refuses it with a {@link MapException}. */
public interface ChangeInspector extends EditInspector {
  /** For changes that were accepted already. */
  ChangeInspector NONE = new ChangeInspector() {};

  /** The change defines its map. The overlays and goals that it inherits follow as edits. */
  default void onLayout(Layout layout) {}
}
