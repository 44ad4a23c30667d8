package dev.wayfield.planner.store;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.NewerFormatException;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.ArrayUtils;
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
  public static final int HEADER_BYTES = 2;

  private static final int PIECE_BYTES = Store.MAX_VALUE_BYTES - HEADER_BYTES;

  private final Store store;
  private final Map<String, Integer> piecesOfLargeValues = new HashMap<>();

  /** Each value is whole, behind a header. */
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
    put(key, new Versioned(StoredFormat.CURRENT, value));
  }

  /** Puts a value that may have been written in an older format. */
  public void put(String key, Versioned value) {
    byte[] behindHeader = new byte[HEADER_BYTES + value.bytes().length];
    behindHeader[0] = (byte) value.format();
    System.arraycopy(value.bytes(), 0, behindHeader, HEADER_BYTES, value.bytes().length);
    pending.put(key, behindHeader);
  }

  /**
   * Puts the value that follows {@link #HEADER_BYTES} of room. The store keeps this very array if
   * it fits, so the caller may go on reading it at no cost in memory, and may not change it.
   */
  public void share(String key, byte[] behindHeader) {
    behindHeader[0] = StoredFormat.CURRENT;
    pending.put(key, behindHeader);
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
    int count = value == null ? 0 : Math.max(0, value.length - HEADER_BYTES - 1) / PIECE_BYTES + 1;
    for (int index = 0; value != null && index < count; index++) {
      store.put(pieceKey(key, index), count == 1 ? value : piece(value, index, count));
    }
    Integer before =
        count > 1 ? piecesOfLargeValues.put(key, count) : piecesOfLargeValues.remove(key);
    for (int index = count; index < (before == null ? 1 : before); index++) {
      store.delete(pieceKey(key, index));
    }
  }

  private static byte[] piece(byte[] value, int index, int count) {
    int start = index * PIECE_BYTES;
    // It takes the two bytes before its share along, to make its header of them.
    byte[] piece =
        Arrays.copyOfRange(value, start, Math.min(value.length, start + Store.MAX_VALUE_BYTES));
    piece[0] = value[0];
    piece[1] = (byte) (index + 1 < count ? 1 : 0);
    return piece;
  }

  /** The whole value, behind a header. */
  private byte[] join(String key, Map<String, byte[]> pieces) {
    var value = new ByteArrayOutputStream();

    for (int index = 0; ; index++) {
      byte[] piece = pieces.get(pieceKey(key, index));
      if (piece == null) {
        throw new IllegalStateException("the stored state lacks piece " + index + " of " + key);
      }
      if (!StoredFormat.isKnown(piece[0])) {
        throw new NewerFormatException("the stored state", String.valueOf(piece[0]));
      }
      boolean last = piece[1] == 0;
      if (last && index == 0) {
        return piece;
      }
      int start = index == 0 ? 0 : HEADER_BYTES;
      value.write(piece, start, piece.length - start);
      if (last) {
        piecesOfLargeValues.put(key, index + 1);
        return value.toByteArray();
      }
    }
  }

  private static String pieceKey(String key, int index) {
    return index == 0 ? key : "+" + index + "/" + key;
  }

  /** Parts a value of {@link Contents#sharedUnder} from its header. */
  public static Versioned unwrap(byte[] behindHeader) {
    return new Versioned(
        formatOf(behindHeader),
        Arrays.copyOfRange(behindHeader, HEADER_BYTES, behindHeader.length));
  }

  public static int formatOf(byte[] behindHeader) {
    return behindHeader[0];
  }

  /** Everything in a store, in key order. */
  public static final class Contents {
    public static final Contents EMPTY = new Contents(Collections.emptySortedMap());

    private final SortedMap<String, byte[]> behindHeaders;

    private Contents(SortedMap<String, byte[]> behindHeaders) {
      this.behindHeaders = behindHeaders;
    }

    public byte @Nullable [] get(String key) {
      return ArrayUtils.subarray(behindHeaders.get(key), HEADER_BYTES, Integer.MAX_VALUE);
    }

    /** A record, read with the schema that wrote it. */
    public <T extends EventRecord> @Nullable T get(String key, VersionedCodec<T> codec) {
      byte[] stored = behindHeaders.get(key);
      return stored == null ? null : unwrap(stored).decode(codec);
    }

    /** The records whose keys start with {@code prefix}, by the rest of the key. */
    public <T extends EventRecord> SortedMap<String, T> under(
        String prefix, VersionedCodec<T> codec) {
      SortedMap<String, T> found = new TreeMap<>();
      sharedUnder(prefix).forEach((key, stored) -> found.put(key, unwrap(stored).decode(codec)));
      return found;
    }

    /** The same for values that are not Avro. */
    public SortedMap<String, byte[]> under(String prefix) {
      SortedMap<String, byte[]> found = sharedUnder(prefix);
      found.replaceAll((key, value) -> Arrays.copyOfRange(value, HEADER_BYTES, value.length));
      return found;
    }

    /** The same values as {@link #share} takes them. */
    public SortedMap<String, byte[]> sharedUnder(String prefix) {
      SortedMap<String, byte[]> found = new TreeMap<>();
      for (Map.Entry<String, byte[]> entry : behindHeaders.tailMap(prefix).entrySet()) {
        if (!entry.getKey().startsWith(prefix)) {
          break;
        }
        found.put(entry.getKey().substring(prefix.length()), entry.getValue());
      }
      return found;
    }
  }
}
