package dev.wayfield.formats.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import java.io.IOException;
import java.util.IdentityHashMap;

/** Parses an XML file whose content is all in attributes, as that of openTCS is. */
public final class XmlTree {
  private final XmlCursor xml;
  private final MapSource source;
  private final IdentityHashMap<JsonNode, Integer> lines = new IdentityHashMap<>();

  private XmlTree(MapSource source, XmlCursor xml) {
    this.source = source;
    this.xml = xml;
  }

  /** Each element is an object of its attributes, with a list for each name among its children. */
  public static DocumentNode parse(MapSource source) throws IOException {
    try (XmlCursor xml = new XmlCursor(source)) {
      var tree = new XmlTree(source, xml);
      xml.nextChild();
      ObjectNode root = tree.element();
      xml.finish();
      return DocumentNode.root(source, root, tree.lines);
    }
  }

  private ObjectNode element() {
    FileLimits.checkCount(source, xml.line(), lines.size() + 1L, FileLimits.NODES, "elements");
    ObjectNode node = JsonNodeFactory.instance.objectNode();
    lines.put(node, xml.line());
    xml.attributes().forEach(node::put);
    while (xml.nextChild()) {
      listIn(node, xml.name(), xml).add(element());
    }
    return node;
  }

  /** The list in which a parent keeps children such as the element just entered. */
  static ArrayNode listIn(ObjectNode parent, String field, XmlCursor xml) {
    if (parent.path(field).isValueNode()) {
      throw xml.error(
          "<" + xml.name() + "> clashes with its parent's " + MapSource.quote(field),
          "remove one of them");
    }
    return parent.withArrayProperty(field);
  }
}
