package dev.wayfield.engine.maps;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.VersionedBytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An accepted change, as read from the journal. A large one keeps its definition in stored form, so
 * that the planners of a JVM can look up the layout that they share instead of each decoding
 * millions of objects.
 */
public final class JournalChange {
  private static final VersionedCodec<MapChange> CODEC = new VersionedCodec<>(new MapChange());

  private final MapChange change;
  private final @Nullable SharedDefinition storedDefinition;

  private JournalChange(MapChange change, @Nullable SharedDefinition storedDefinition) {
    this.change = change;
    this.storedDefinition = storedDefinition;
  }

  public static JournalChange of(MapChange whole) {
    return new JournalChange(whole, null);
  }

  /** The length of the stored definition, that definition, and the rest of the change, gzipped. */
  static byte[] pack(MapChange change, byte[] definitionBytes) {
    byte[] rest = Gzip.pack(CODEC.encode(withDefinition(change, null)));
    return ByteBuffer.allocate(Integer.BYTES + definitionBytes.length + rest.length)
        .putInt(definitionBytes.length)
        .put(definitionBytes)
        .put(rest)
        .array();
  }

  static JournalChange unpack(int format, byte[] packed) {
    int end = Integer.BYTES + ByteBuffer.wrap(packed).getInt();
    MapChange rest =
        CODEC.decode(format, Gzip.unpack(Arrays.copyOfRange(packed, end, packed.length)));
    byte[] definition = Arrays.copyOfRange(packed, Integer.BYTES, end);
    return new JournalChange(
        rest,
        definition.length == 0
            ? null
            : SharedDefinition.restore(new VersionedBytes(format, definition)));
  }

  public MapChange whole() {
    return storedDefinition == null
        ? change
        : withDefinition(change, storedDefinition.definition());
  }

  /** The change, which lacks its definition if that came in stored form. */
  public MapChange outline() {
    return change;
  }

  /** Whether it defines or removes its map, and does not just edit it. */
  public boolean replacesMap() {
    return change.getRemove() || change.getDefine() != null || storedDefinition != null;
  }

  @Nullable SharedDefinition definition() {
    return change.getDefine() == null ? storedDefinition : SharedDefinition.of(change.getDefine());
  }

  private static MapChange withDefinition(MapChange change, @Nullable MapDefinition definition) {
    MapChange copy = RecordCopies.shallowCopy(change, new MapChange());
    copy.setDefine(definition);
    copy.setPart(null);
    return copy;
  }
}
