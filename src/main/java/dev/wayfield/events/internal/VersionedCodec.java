package dev.wayfield.events.internal;

import dev.wayfield.events.EventRecord;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Writes records of one type in the current {@link StoredFormat}, and reads them in any. */
public final class VersionedCodec<T extends EventRecord> {
  private final T prototype;
  private final AvroCodec<T> current;
  private final Map<Integer, AvroCodec<T>> older = new ConcurrentHashMap<>();

  public VersionedCodec(T prototype) {
    this.prototype = prototype;
    current = new AvroCodec<>(prototype);
  }

  public byte[] encode(T record) {
    return current.encode(record);
  }

  public T decode(int format, byte[] body) {
    return reading(format).decode(body);
  }

  /** The codec that reads what a format wrote. */
  public AvroCodec<T> reading(int format) {
    return format == StoredFormat.CURRENT ? current : older.computeIfAbsent(format, this::resolve);
  }

  private AvroCodec<T> resolve(int format) {
    return new AvroCodec<>(
        prototype, StoredFormat.schema(format, prototype.getSchema().getFullName()));
  }
}
