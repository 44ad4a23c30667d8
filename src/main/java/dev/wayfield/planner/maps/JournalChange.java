package dev.wayfield.planner.maps;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.planner.store.Versioned;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An accepted change as the journal brings it. A large one has its definition apart, in its stored
 * form. The planners of a JVM then find the layout that they share, where each would otherwise
 * decode millions of objects of its own.
 */
public final class JournalChange {
  private static final VersionedCodec<MapChange> CODEC = new VersionedCodec<>(new MapChange());

  private final MapChange change;
  private final @Nullable SharedDefinition apart;

  private JournalChange(MapChange change, @Nullable SharedDefinition apart) {
    this.change = change;
    this.apart = apart;
  }

  public static JournalChange of(MapChange whole) {
    return new JournalChange(whole, null);
  }

  /** The length of the stored definition, that definition, and the rest of the change, gzipped. */
  static byte[] pack(MapChange change, byte[] storedDefinition) {
    byte[] rest = Gzip.pack(CODEC.encode(withDefinition(change, null)));
    return ByteBuffer.allocate(Integer.BYTES + storedDefinition.length + rest.length)
        .putInt(storedDefinition.length)
        .put(storedDefinition)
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
            : SharedDefinition.restore(new Versioned(format, definition)));
  }

  public MapChange whole() {
    return apart == null ? change : withDefinition(change, apart.definition());
  }

  /** The change, perhaps without its definition. */
  public MapChange outline() {
    return change;
  }

  @Nullable SharedDefinition definition() {
    return change.getDefine() == null ? apart : SharedDefinition.of(change.getDefine());
  }

  private static MapChange withDefinition(MapChange change, @Nullable MapDefinition definition) {
    MapChange copy = RecordCopies.shallowCopy(change, new MapChange());
    copy.setDefine(definition);
    copy.setPart(null);
    return copy;
  }
}
