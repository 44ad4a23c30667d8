package dev.wayfield.events.internal;

import dev.wayfield.events.EventRecord;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;

/** Turns records of one type into bare Avro bodies and back. Thread-safe. */
public final class AvroCodec<T extends EventRecord> {
  /** Most records fit this buffer, so they take only one synchronized write to the stream. */
  private static final EncoderFactory ENCODERS = new EncoderFactory().configureBufferSize(256);

  private static final DecoderFactory SMALL_DECODERS =
      new DecoderFactory().configureDecoderBufferSize(256);

  private final SpecificDatumWriter<T> writer;
  private final SpecificDatumReader<T> reader;

  private final Schema writerSchema;
  private final boolean foreign;

  /** A codec for bodies written with the class's own schema. */
  public AvroCodec(T prototype) {
    this(prototype, prototype.getSchema());
  }

  /** A codec that reads bodies written with {@code writerSchema}. It writes the class's own. */
  public AvroCodec(T prototype, Schema writerSchema) {
    Schema own = prototype.getSchema();
    this.writerSchema = writerSchema;
    foreign = !writerSchema.equals(own);
    // Generated encoders are faster: the generic one looks up each union's branch by name.
    var generated = new SpecificData();
    generated.setCustomCoders(true);
    writer = new SpecificDatumWriter<>(own, generated);
    reader = new SpecificDatumReader<>(writerSchema, own, prototype.getSpecificData());
  }

  /** A required field must not be null. {@link RequiredFields} checks a record from a user. */
  public byte[] encode(T record) {
    var body = new ByteArrayOutputStream(0);
    try {
      BinaryEncoder out = ENCODERS.binaryEncoder(body, null);
      writer.write(record, out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return body.toByteArray();
  }

  /** Reads our own stored data. It applies no limit, since stored data must stay readable. */
  public T decode(byte[] body) {
    try {
      return read(decoder(body, 0));
    } catch (IOException e) {
      throw new AvroRuntimeException("the record is cut short or malformed", e);
    }
  }

  /**
   * Reads the body that fills {@code bytes} from {@code offset} on. The time and memory spent are
   * bounded by its length, whatever counts it holds.
   *
   * @throws AvroRuntimeException if those bytes are anything but one whole record
   */
  public T decodeUntrusted(byte[] bytes, int offset) {
    try {
      // In our own schemas every item takes a byte, and Avro checks a count against the bytes left.
      if (foreign || bytes.length > BodyCheck.MAX_ITEMS) {
        BodyCheck.run(writerSchema, bytes, offset);
      }
      return read(decoder(bytes, offset));
    } catch (IOException e) {
      throw new AvroRuntimeException("the record is cut short or malformed", e);
    } catch (IndexOutOfBoundsException | UnsupportedOperationException e) {
      throw new AvroRuntimeException("the record holds an impossible index or length", e);
    }
  }

  /** Avro checks lengths against the bytes left only when it reads from an array. */
  private BinaryDecoder decoder(byte[] bytes, int offset) {
    int length = bytes.length - offset;
    return foreign
        ? foreignDecoder(bytes, offset, length)
        : DecoderFactory.get().binaryDecoder(bytes, offset, length, null);
  }

  /**
   * A decoder for sound bytes of another schema, which hides how many are left. Avro would check an
   * array's count against them by the size of the reader's items, and refuse an older writer's
   * smaller ones.
   */
  public static BinaryDecoder foreignDecoder(byte[] bytes, int offset, int length) {
    var ofUnknownLength = new DataInputStream(new ByteArrayInputStream(bytes, offset, length));
    return SMALL_DECODERS.binaryDecoder(ofUnknownLength, null);
  }

  private T read(BinaryDecoder in) throws IOException {
    T record = reader.read(null, in);
    if (!in.isEnd()) {
      throw new AvroRuntimeException("bytes follow the end of the record");
    }
    return record;
  }
}
