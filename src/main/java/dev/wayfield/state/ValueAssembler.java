package dev.wayfield.state;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.NewerFormatException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins the pieces in which a {@link BufferedStore} wrote its values, as a changelog gives them.
 */
public final class ValueAssembler {
  private final Map<String, Store> unfinished = new HashMap<>();

  /** The key of the value that the piece under this key is part of. */
  public static String keyOf(String pieceKey) {
    return pieceKey.startsWith("+") ? pieceKey.substring(pieceKey.indexOf('/') + 1) : pieceKey;
  }

  /**
   * Takes the next piece, and gives its value if it was the last.
   *
   * @throws NewerFormatException if a newer version wrote it
   */
  public @Nullable VersionedBytes add(String pieceKey, byte[] piece) {
    BufferedStore.checkFormat(piece);
    String key = keyOf(pieceKey);
    boolean last = BufferedStore.isLastPiece(piece);
    if (key.equals(pieceKey)) {
      if (last) {
        return BufferedStore.unwrap(piece);
      }
      unfinished.put(key, new MemoryStore());
    }
    // Compaction may have left the later pieces of a value that has since been replaced.
    Store pieces = unfinished.get(key);
    if (pieces == null) {
      return null;
    }
    pieces.put(pieceKey, piece);
    if (!last) {
      return null;
    }
    unfinished.remove(key);
    return new VersionedBytes(piece[0], requireNonNull(new BufferedStore(pieces).load().get(key)));
  }
}
