package dev.wayfield.state;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;

/** Stored bytes, and the {@link StoredFormat} in which they were written. */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes, and is never compared.
public record VersionedBytes(int format, byte[] bytes) {
  public <T extends EventRecord> T decode(VersionedCodec<T> codec) {
    return codec.decode(format, bytes);
  }
}
