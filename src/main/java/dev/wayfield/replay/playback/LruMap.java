package dev.wayfield.replay.playback;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map of bounded size that evicts the least recently used entry. */
public final class LruMap<K, V> extends LinkedHashMap<K, V> {
  /** More agents than are on the move at once in any one deployment. */
  public static final int AGENTS = 250_000;

  private static final long serialVersionUID = 1;

  private final int limit;

  public LruMap(int limit) {
    super(16, 0.75f, true);
    this.limit = limit;
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > limit;
  }
}
