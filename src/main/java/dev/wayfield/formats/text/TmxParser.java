package dev.wayfield.formats.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.formats.source.MapSource;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.apache.commons.lang3.StringUtils;

/** Parses Tiled's XML files into the shape of its JSON files, so that one reader serves both. */
final class TmxParser {
  private final XmlCursor xml;
  private final IdentityHashMap<JsonNode, Integer> lines = new IdentityHashMap<>();

  private TmxParser(XmlCursor xml) {
    this.xml = xml;
  }

  static DocumentNode parse(MapSource source) throws IOException {
    try (XmlCursor xml = new XmlCursor(source)) {
      TmxParser tmx = new TmxParser(xml);
      xml.nextChild();
      ObjectNode root = tmx.element();
      xml.finish();
      return DocumentNode.root(source, root, tmx.lines);
    }
  }

  private ObjectNode element() {
    ObjectNode node = JsonNodeFactory.instance.objectNode();
    lines.put(node, xml.line());
    readInto(node);
    return node;
  }

  private void readInto(ObjectNode node) {
    String name = xml.name();
    boolean holdsTiles = name.equals("data") || name.equals("chunk");
    xml.attributes().forEach(node::put);
    while (xml.nextChild()) {
      if (holdsTiles && xml.name().equals("tile")) {
        XmlTree.listIn(node, "data", xml).add(xml.attributes().getOrDefault("gid", "0"));
        xml.skip();
      } else {
        readChild(name, node);
      }
    }
    if (holdsTiles && !xml.text().isEmpty()) {
      node.put("data", xml.text());
    }
  }

  private void readChild(String parentName, ObjectNode parent) {
    String name = xml.name();
    if (parentName.equals("tile") && name.equals("objectgroup")) {
      parent.set(name, element());
      return;
    }
    switch (name) {
      case "layer", "group", "objectgroup", "imagelayer" ->
          XmlTree.listIn(parent, "layers", xml).add(element());
      case "tileset", "tile", "object", "chunk" ->
          XmlTree.listIn(parent, name + "s", xml).add(element());
      case "property" -> XmlTree.listIn(parent, "properties", xml).add(element());
      case "properties", "data" -> readInto(parent);
      case "polygon", "polyline" -> readPoints(name, parent);
      case "tileoffset", "image" -> parent.set(name, element());
      case "ellipse", "point", "capsule", "text" -> {
        parent.put(name, true);
        xml.skip();
      }
      default -> xml.skip();
    }
  }

  private void readPoints(String name, ObjectNode object) {
    for (String point : StringUtils.split(xml.attributes().getOrDefault("points", ""))) {
      XmlTree.listIn(object, name, xml)
          .addObject()
          .put("x", StringUtils.substringBefore(point, ","))
          .put("y", StringUtils.substringAfter(point, ","));
    }
    xml.skip();
  }
}
