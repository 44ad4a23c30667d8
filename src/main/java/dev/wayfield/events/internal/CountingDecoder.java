package dev.wayfield.events.internal;

import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Refuses a record that claims too many items in all its arrays and maps, before memory or time is
 * spent on them. Avro's own bound is a share of the heap, and so differs between instances.
 */
final class CountingDecoder extends BinaryDecoder {
  /** Enough for the largest graph, or a factor for each cell of a grid of 5000 by 5000. */
  static final int MAX_ITEMS = 26_000_000;

  /** Items of no bytes, such as nulls, are legal. Few are harmless. */
  private static final int FREE_ITEMS = 1_000;

  private final int bytes;
  private long items;

  private CountingDecoder(int bytes) {
    this.bytes = bytes;
  }

  static BinaryDecoder of(byte[] bytes, int offset) {
    int length = bytes.length - offset;
    return DecoderFactory.get().binaryDecoder(bytes, offset, length, new CountingDecoder(length));
  }

  @Override
  protected long doReadItemCount() throws IOException {
    long claimed = super.doReadItemCount();
    if (claimed < 0 || claimed > (long) bytes + FREE_ITEMS - items) {
      throw new AvroRuntimeException(
          "the record claims more items than its " + bytes + " bytes can hold");
    }
    items += claimed;
    if (items > MAX_ITEMS) {
      throw new AvroRuntimeException(
          "the record has over " + MAX_ITEMS + " items in its arrays, the limit");
    }
    return claimed;
  }

  /** Avro would jump by a block's stated size, and so might see another record than was checked. */
  @Override
  public long skipArray() throws IOException {
    return doReadItemCount();
  }

  @Override
  public long skipMap() throws IOException {
    return doReadItemCount();
  }
}
