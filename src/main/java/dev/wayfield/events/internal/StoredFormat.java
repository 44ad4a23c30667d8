package dev.wayfield.events.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;

/**
 * The numbered formats of all that the service stores: state, checkpoints, the journal and the
 * relay. Avro can only be read with the schema that wrote it, so each value carries its format's
 * number, and the schemas of every format are kept in {@code format-N.avsc}.
 */
public final class StoredFormat {
  public static final int FIRST = 1;

  /** Raise it with the first change to any schema after a release. */
  public static final int CURRENT = 2;

  private static final Map<Integer, Schema> UNION_BY_FORMAT = new ConcurrentHashMap<>();

  private StoredFormat() {}

  public static boolean isKnown(int format) {
    return format >= FIRST && format <= CURRENT;
  }

  /** The schema that the record with this full name had in a format. */
  public static Schema schema(int format, String name) {
    if (!isKnown(format)) {
      throw new NewerFormatException("the stored " + name, String.valueOf(format));
    }
    Schema union = UNION_BY_FORMAT.computeIfAbsent(format, StoredFormat::load);
    Integer index = union.getIndexNamed(name);
    return union.getTypes().get(requireNonNull(index, "format " + format + " has no " + name));
  }

  static String resourceName(int format) {
    return "format-" + format + ".avsc";
  }

  private static Schema load(int format) {
    try (InputStream in = StoredFormat.class.getResourceAsStream(resourceName(format))) {
      return new Schema.Parser().parse(requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
