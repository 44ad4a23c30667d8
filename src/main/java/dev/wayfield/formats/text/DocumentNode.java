package dev.wayfield.formats.text;

import static dev.wayfield.formats.source.MapSource.quote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import java.nio.file.InvalidPathException;
import java.text.Normalizer;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value in a JSON, YAML or TMX document. It knows its path and its line, for error messages. */
public final class DocumentNode {
  private final MapSource source;
  private final IdentityHashMap<JsonNode, Integer> lines;
  private final JsonNode node;
  private final @Nullable DocumentNode parent;

  /** A field's name, or an item's index. */
  private final Object key;

  /** The root of a document. {@code lines} maps each object to the line on which it starts. */
  static DocumentNode root(
      MapSource source, JsonNode node, IdentityHashMap<JsonNode, Integer> lines) {
    return new DocumentNode(source, lines, node, null, "");
  }

  private DocumentNode(
      MapSource source,
      IdentityHashMap<JsonNode, Integer> lines,
      JsonNode node,
      @Nullable DocumentNode parent,
      Object key) {
    this.source = source;
    this.lines = lines;
    this.node = node;
    this.parent = parent;
    this.key = key;
  }

  public JsonNode node() {
    return node;
  }

  /**
   * The field with this name, ignoring letter case. The result may not {@linkplain #exists exist}.
   */
  public DocumentNode get(String name) {
    JsonNode child = node.path(name);
    if (child.isMissingNode()) {
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        if (field.getKey().equalsIgnoreCase(name)) {
          child = field.getValue();
        }
      }
    }
    return new DocumentNode(source, lines, child, this, name);
  }

  /** The first of these fields that exists, or else the first. */
  public DocumentNode first(String... names) {
    return Arrays.stream(names)
        .map(this::get)
        .filter(DocumentNode::exists)
        .findFirst()
        .orElseGet(() -> get(names[0]));
  }

  public boolean exists() {
    return !node.isMissingNode() && !node.isNull();
  }

  /** Whether this is the given word, ignoring letter case. */
  public boolean is(String word) {
    return node.asText().strip().equalsIgnoreCase(word);
  }

  /** The items of a list; none if it is absent. */
  public List<DocumentNode> items() {
    if (exists() && !node.isArray()) {
      throw isNot("a list");
    }
    return new AbstractList<>() {
      @Override
      public DocumentNode get(int index) {
        return new DocumentNode(source, lines, node.path(index), DocumentNode.this, index);
      }

      @Override
      public int size() {
        return node.size();
      }
    };
  }

  /** The fields of an object, in order; none if it is absent. */
  public Map<String, DocumentNode> fields() {
    if (exists() && !node.isObject()) {
      throw isNot("an object");
    }
    Map<String, DocumentNode> fields = new LinkedHashMap<>();
    node.fieldNames().forEachRemaining(name -> fields.put(name, get(name)));
    return fields;
  }

  public String text() {
    if (!exists() || !node.isValueNode() || node.asText().isBlank()) {
      throw isNot("a name");
    }
    // Programs that hold all numbers as floats write the id 7 as 7.0.
    boolean whole = node.isNumber() && NumberParser.isWhole(node.doubleValue());
    // Some systems write an accented letter as two characters, and it must still match.
    return whole
        ? Long.toString(node.longValue())
        : Normalizer.normalize(node.asText().strip(), Normalizer.Form.NFC);
  }

  public String text(String absent) {
    return exists() && !is("") ? text() : absent;
  }

  public double number() {
    double value = node.isNumber() ? node.doubleValue() : NumberParser.parse(node.asText().strip());
    if (!Double.isFinite(value)) {
      throw isNot("a number");
    }
    return value;
  }

  public double number(double absent) {
    return exists() ? number() : absent;
  }

  public long whole() {
    double value = number();
    if (!NumberParser.isWhole(value)) {
      throw isNot("a whole number");
    }
    return (long) value;
  }

  public boolean flag(boolean absent) {
    Boolean value = exists() ? BooleanParser.parse(node.asText().strip()) : Boolean.valueOf(absent);
    if (value == null) {
      throw isNot("true or false");
    }
    return value;
  }

  /** The file that this value names, relative to the document, with either kind of slash. */
  public MapSource file() {
    try {
      MapSource named = source.companion(writtenPath().replace('\\', '/'));
      named.checkNotPipe();
      return named;
    } catch (InvalidPathException e) {
      throw isNot("the path of a file");
    }
  }

  /** An error whose message is this value's path, followed by {@code cause}. */
  public MapFormatException error(String cause, String remedy) {
    return source.error(line(), (parent == null ? "the document" : path()) + " " + cause, remedy);
  }

  public long line() {
    if (parent == null) {
      return MapFormatException.NO_LINE;
    }
    Integer line = lines.get(node);
    return line != null ? line : parent.line();
  }

  /** Unlike a name, a path must keep its accents as they are written. */
  private String writtenPath() {
    return node.isTextual() && !is("") ? node.asText().strip() : text();
  }

  private MapFormatException isNot(String expected) {
    if (!exists()) {
      return error("is missing", "give it " + expected);
    }
    String found = node.isValueNode() ? node.asText() : node.toString();
    return error("is " + quote(found), "it must be " + expected);
  }

  private String path() {
    String above = parent == null ? "" : parent.path();
    if (key instanceof Integer) {
      return above + "[" + key + "]";
    }
    return above.isEmpty() ? key.toString() : above + "." + key;
  }
}
