package dev.wayfield.planner.store;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A state machine's way to its {@link Store}. Writes are held until {@link #commit}, so an input
 * that fails half way leaves no trace. Values may have any size, and carry the format's version.
 *
 * <p>A stored value is the format byte, a byte that says whether more follows, and a piece of the
 * value. Piece {@code n} after the first is under the key {@code "+n/" + key}, so no other key may
 * start with a plus.
 */
public final class Ledger {
  private static final byte FORMAT = 1;
  private static final int HEADER_BYTES = 2;
  private static final int PIECE_BYTES = Store.MAX_VALUE_BYTES - HEADER_BYTES;

  private final Store store;
  private final Map<String, Integer> piecesOfLargeValues = new HashMap<>();
  private Map<String, byte @Nullable []> pending = new LinkedHashMap<>();

  public Ledger(Store store) {
    this.store = store;
  }

  /**
   * Drops what is not committed, and reads what is. Call it before the first write.
   *
   * @throws NewerFormatException if a newer version wrote the store
   */
  public Contents load() {
    pending = new LinkedHashMap<>();
    piecesOfLargeValues.clear();
    Map<String, byte[]> pieces = new HashMap<>();
    store.forEach(pieces::put);
    SortedMap<String, byte[]> values = new TreeMap<>();
    for (String key : pieces.keySet()) {
      if (!key.startsWith("+")) {
        values.put(key, join(key, pieces));
      }
    }
    return new Contents(values);
  }

  public void put(String key, byte[] value) {
    pending.put(key, value);
  }

  public void delete(String key) {
    pending.put(key, null);
  }

  public void commit() {
    if (!pending.isEmpty()) {
      pending.forEach(this::write);
      // Clearing would cost as much as the largest commit so far, every time.
      pending = new LinkedHashMap<>();
    }
  }

  private void write(String key, byte @Nullable [] value) {
    int count = value == null ? 0 : Math.max(1, (value.length + PIECE_BYTES - 1) / PIECE_BYTES);
    for (int index = 0; value != null && index < count; index++) {
      int start = index * PIECE_BYTES;
      int length = Math.min(PIECE_BYTES, value.length - start);
      byte[] piece = new byte[HEADER_BYTES + length];
      piece[0] = FORMAT;
      piece[1] = (byte) (index + 1 < count ? 1 : 0);
      System.arraycopy(value, start, piece, HEADER_BYTES, length);
      store.put(pieceKey(key, index), piece);
    }
    Integer before =
        count > 1 ? piecesOfLargeValues.put(key, count) : piecesOfLargeValues.remove(key);
    for (int index = count; index < (before == null ? 1 : before); index++) {
      store.delete(pieceKey(key, index));
    }
  }

  private byte[] join(String key, Map<String, byte[]> pieces) {
    var value = new ByteArrayOutputStream();
    for (int index = 0; ; index++) {
      byte[] piece = pieces.get(pieceKey(key, index));
      if (piece == null) {
        throw new IllegalStateException("the stored state lacks piece " + index + " of " + key);
      }
      if (piece[0] != FORMAT) {
        throw new NewerFormatException("the stored state", String.valueOf(piece[0]), FORMAT);
      }
      boolean last = piece[1] == 0;
      if (last && index == 0) {
        return Arrays.copyOfRange(piece, HEADER_BYTES, piece.length);
      }
      value.write(piece, HEADER_BYTES, piece.length - HEADER_BYTES);
      if (last) {
        piecesOfLargeValues.put(key, index + 1);
        return value.toByteArray();
      }
    }
  }

  private static String pieceKey(String key, int index) {
    return index == 0 ? key : "+" + index + "/" + key;
  }

  /** Everything in a store, in key order. */
  public record Contents(SortedMap<String, byte[]> values) {
    public byte @Nullable [] get(String key) {
      return values.get(key);
    }

    /** The values whose keys start with {@code prefix}, by the rest of the key. */
    public SortedMap<String, byte[]> under(String prefix) {
      SortedMap<String, byte[]> found = new TreeMap<>();
      for (Map.Entry<String, byte[]> entry : values.tailMap(prefix).entrySet()) {
        if (!entry.getKey().startsWith(prefix)) {
          break;
        }
        found.put(entry.getKey().substring(prefix.length()), entry.getValue());
      }
      return found;
    }
  }
}
