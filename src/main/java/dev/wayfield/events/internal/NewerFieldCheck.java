package dev.wayfield.events.internal;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds a field of a later release that a record sets. Avro would drop it silently, and a request
 * would then be answered as if its restriction were not there.
 *
 * <p>Every field in {@code schemas/} has the property {@value #MARK}. A writer's field that lacks
 * the property is the producer's own, and may be dropped with all that it holds.
 */
public final class NewerFieldCheck {
  public static final String MARK = "wayfield";

  private final Schema writer;
  private final Schema reader;

  /** False for nearly all writers, whose records then need no walk. */
  private final boolean writerHasNewerFields;

  public NewerFieldCheck(Schema writer, Schema reader) {
    this.writer = writer;
    this.reader = reader;
    writerHasNewerFields = hasNewerFields(writer, reader, new HashSet<>());
  }

  /**
   * The path of the first marked field that the reader lacks and the record sets to anything but
   * its default, such as {@code edits.area.circle}. The bytes must have passed {@link
   * AvroCodec#decodeUntrusted}, which bounds this walk too.
   */
  public Optional<String> firstSetField(byte[] bytes, int offset) {
    if (!writerHasNewerFields) {
      return Optional.empty();
    }
    try {
      Decoder in = DecoderFactory.get().binaryDecoder(bytes, offset, bytes.length - offset, null);
      return Optional.ofNullable(find(writer, reader, in));
    } catch (IOException e) {
      throw new AvroRuntimeException("the record is cut short or malformed", e);
    }
  }

  private static boolean hasNewerFields(Schema writer, Schema reader, Set<List<String>> visited) {
    if (writer.isUnion()) {
      return writer.getTypes().stream().anyMatch(branch -> hasNewerFields(branch, reader, visited));
    }
    Schema known = branchFor(writer, reader);
    if (known == null) {
      return false;
    }
    return switch (writer.getType()) {
      case ARRAY -> hasNewerFields(writer.getElementType(), known.getElementType(), visited);
      case MAP -> hasNewerFields(writer.getValueType(), known.getValueType(), visited);
      case RECORD ->
          visited.add(List.of(writer.getFullName(), known.getFullName()))
              && writer.getFields().stream()
                  .anyMatch(
                      field -> {
                        Schema.Field ours = known.getField(field.name());
                        return ours == null
                            ? isMarked(field)
                            : hasNewerFields(field.schema(), ours.schema(), visited);
                      });
      default -> false;
    };
  }

  private static @Nullable String find(Schema writer, Schema reader, Decoder in)
      throws IOException {
    if (writer.isUnion()) {
      return find(writer.getTypes().get(in.readIndex()), reader, in);
    }
    Schema known = branchFor(writer, reader);
    if (known != null && writer.getType() == Schema.Type.RECORD) {
      return findInRecord(writer, known, in);
    }
    if (known != null && writer.getType() == Schema.Type.ARRAY) {
      for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
        String path = find(writer.getElementType(), known.getElementType(), in);
        if (path != null) {
          return path;
        }
      }
    } else if (known != null && writer.getType() == Schema.Type.MAP) {
      for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
        in.skipString();
        String path = find(writer.getValueType(), known.getValueType(), in);
        if (path != null) {
          return path;
        }
      }
    } else {
      GenericDatumReader.skip(writer, in);
    }
    return null;
  }

  private static @Nullable String findInRecord(Schema writer, Schema reader, Decoder in)
      throws IOException {
    for (Schema.Field field : writer.getFields()) {
      Schema.Field ours = reader.getField(field.name());
      if (ours != null) {
        String path = find(field.schema(), ours.schema(), in);
        if (path != null) {
          return field.name() + "." + path;
        }
      } else if (!isMarked(field)) {
        GenericDatumReader.skip(field.schema(), in);
      } else if (!AvroDefaults.nextValueEquals(field.defaultVal(), field.schema(), in)) {
        return field.name();
      }
    }
    return null;
  }

  /**
   * What the reader has for a value of the writer's type. Our unions are all of null and one type.
   */
  private static @Nullable Schema branchFor(Schema writer, Schema reader) {
    for (Schema branch : reader.isUnion() ? reader.getTypes() : List.of(reader)) {
      if (branch.getType() == writer.getType()) {
        return branch;
      }
    }
    return null;
  }

  private static boolean isMarked(Schema.Field field) {
    return Boolean.TRUE.equals(field.getObjectProp(MARK));
  }
}
