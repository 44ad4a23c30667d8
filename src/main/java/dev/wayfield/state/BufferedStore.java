package dev.wayfield.state;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.NewerFormatException;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Buffers a state machine's writes to its {@link Store} until {@link #commit}, so an input that
 * fails half way leaves no trace. Values may have any size, and carry the number of their {@link
 * StoredFormat}.
 *
 * <p>A stored value is the format byte, a byte that says whether more follows, and a piece of the
 * value. Piece {@code n} after the first is under the key {@code "+n/" + key}, so no other key may
 * start with a plus.
 */
public final class BufferedStore {
  public static final int HEADER_BYTES = 2;

  private static final int PIECE_BYTES = Store.MAX_VALUE_BYTES - HEADER_BYTES;

  private final Store store;
  private final Map<String, Integer> piecesOfLargeValues = new HashMap<>();

  /** The uncommitted values, with their headers and not yet cut into pieces. Null is a deletion. */
  private Map<String, byte @Nullable []> pending = new LinkedHashMap<>();

  public BufferedStore(Store store) {
    this.store = store;
  }

  /**
   * Drops what is not committed, and reads what is. Call it before the first write.
   *
   * @throws NewerFormatException if a newer version wrote the store
   */
  public Snapshot load() {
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
    return new Snapshot(values);
  }

  public void put(String key, byte[] value) {
    put(key, new VersionedBytes(StoredFormat.CURRENT, value));
  }

  /** Puts a value that may have been written in an older format. */
  public void put(String key, VersionedBytes value) {
    byte[] withHeader = new byte[HEADER_BYTES + value.bytes().length];
    withHeader[0] = (byte) value.format();
    System.arraycopy(value.bytes(), 0, withHeader, HEADER_BYTES, value.bytes().length);
    pending.put(key, withHeader);
  }

  /**
   * Puts a value without copying it. The array must start with {@link #HEADER_BYTES} spare bytes.
   * The caller may go on reading it, but may not change it.
   */
  public void share(String key, byte[] withHeader) {
    withHeader[0] = StoredFormat.CURRENT;
    pending.put(key, withHeader);
  }

  public void delete(String key) {
    pending.put(key, null);
  }

  public void commit() {
    if (!pending.isEmpty()) {
      pending.forEach(this::write);
      // A new map is cheaper: clearing one takes as long as its largest size so far.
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
    // The two bytes before the piece are copied too, and then overwritten with its header.
    byte[] piece =
        Arrays.copyOfRange(value, start, Math.min(value.length, start + Store.MAX_VALUE_BYTES));
    piece[0] = value[0];
    piece[1] = (byte) (index + 1 < count ? 1 : 0);
    return piece;
  }

  /** Joins the pieces of a value. The result starts with the header. */
  private byte[] join(String key, Map<String, byte[]> pieces) {
    List<byte[]> chunks = new ArrayList<>();

    for (int index = 0; ; index++) {
      byte[] piece = pieces.get(pieceKey(key, index));
      if (piece == null) {
        throw new IllegalStateException("the stored state lacks piece " + index + " of " + key);
      }
      checkFormat(piece);
      boolean last = isLastPiece(piece);
      if (last && index == 0) {
        return piece;
      }
      chunks.add(index == 0 ? piece : Arrays.copyOfRange(piece, HEADER_BYTES, piece.length));
      if (last) {
        piecesOfLargeValues.put(key, index + 1);
        return ByteParts.join(chunks);
      }
    }
  }

  static void checkFormat(byte[] piece) {
    if (!StoredFormat.isKnown(piece[0])) {
      throw new NewerFormatException("the stored state", String.valueOf(piece[0]));
    }
  }

  static boolean isLastPiece(byte[] piece) {
    return piece[1] == 0;
  }

  private static String pieceKey(String key, int index) {
    return index == 0 ? key : "+" + index + "/" + key;
  }

  /** Splits a value of {@link Snapshot#sharedUnder} into its format and its bytes. */
  public static VersionedBytes unwrap(byte[] withHeader) {
    return new VersionedBytes(
        formatOf(withHeader), Arrays.copyOfRange(withHeader, HEADER_BYTES, withHeader.length));
  }

  public static int formatOf(byte[] withHeader) {
    return withHeader[0];
  }

  /** Everything in a store, in key order. */
  public static final class Snapshot {
    public static final Snapshot EMPTY = new Snapshot(Collections.emptySortedMap());

    private final SortedMap<String, byte[]> withHeaders;

    private Snapshot(SortedMap<String, byte[]> withHeaders) {
      this.withHeaders = withHeaders;
    }

    public byte @Nullable [] get(String key) {
      return ArrayUtils.subarray(withHeaders.get(key), HEADER_BYTES, Integer.MAX_VALUE);
    }

    /** A record, read with the schema that wrote it. */
    public <T extends EventRecord> @Nullable T get(String key, VersionedCodec<T> codec) {
      byte[] stored = withHeaders.get(key);
      return stored == null ? null : unwrap(stored).decode(codec);
    }

    /** The records whose keys start with {@code prefix}, by the rest of the key. */
    public <T extends EventRecord> SortedMap<String, T> under(
        String prefix, VersionedCodec<T> codec) {
      SortedMap<String, T> found = new TreeMap<>();
      sharedUnder(prefix).forEach((key, stored) -> found.put(key, unwrap(stored).decode(codec)));
      return found;
    }

    /** The values whose keys start with {@code prefix}, by the rest of the key, as plain bytes. */
    public SortedMap<String, byte[]> under(String prefix) {
      SortedMap<String, byte[]> found = sharedUnder(prefix);
      found.replaceAll((key, value) -> Arrays.copyOfRange(value, HEADER_BYTES, value.length));
      return found;
    }

    /** The store's own arrays under {@code prefix}, with their headers. They may not be changed. */
    public SortedMap<String, byte[]> sharedUnder(String prefix) {
      SortedMap<String, byte[]> found = new TreeMap<>();
      for (Map.Entry<String, byte[]> entry : withHeaders.tailMap(prefix).entrySet()) {
        if (!entry.getKey().startsWith(prefix)) {
          break;
        }
        found.put(entry.getKey().substring(prefix.length()), entry.getValue());
      }
      return found;
    }
  }
}
