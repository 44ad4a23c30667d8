package dev.wayfield.map.edit;

/** Sees what edits would do before it is done, and refuses them with a {@link MapException}. */
public interface EditInspector {
  default void onEdit(ResolvedEdit edit) {}

  /** After the edits, the map would have this many profiles, and this many views for them. */
  default void onProfiles(int profiles, int views) {}
}
