package dev.wayfield.formats.graph;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.NumberParser;
import dev.wayfield.formats.text.XmlCursor;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The XML encoding of OpenStreetMap extracts. */
public final class OsmXmlParser {
  private OsmXmlParser() {}

  public static void scan(MapSource source, OsmReader.Visitor visitor) throws IOException {
    try (XmlCursor xml = new XmlCursor(source)) {
      xml.nextChild();
      while (xml.nextChild()) {
        Map<String, String> attributes = xml.attributes();
        // Editors leave deleted elements in the file, and only mark them.
        boolean deleted =
            "delete".equals(attributes.get("action")) || "false".equals(attributes.get("visible"));
        switch (deleted ? "" : xml.name()) {
          case "node" -> {
            visitNode(xml, attributes, "id", visitor);
            xml.skip();
          }
          case "way" -> {
            long id = id(xml, attributes, "id");
            LongList nodes = new LongArrayList();
            Map<String, String> tags = readChildren(xml, nodes, visitor);
            visitor.way(id, nodes, tags);
          }
          case "relation" -> visitor.relation(readChildren(xml, new LongArrayList(), visitor));
          default -> xml.skip();
        }
      }
      // Reads to the end, so that a second document is refused and not dropped.
      xml.nextChild();
    }
  }

  private static Map<String, String> readChildren(
      XmlCursor xml, LongList nodes, OsmReader.Visitor visitor) {
    Map<String, String> tags = new HashMap<>();
    while (xml.nextChild()) {
      Map<String, String> attributes = xml.attributes();
      if (xml.name().equals("tag")) {
        tags.put(lowerCase(attributes, "k"), lowerCase(attributes, "v"));
      } else if (xml.name().equals("nd")) {
        nodes.add(id(xml, attributes, "ref"));
        // Overpass can give the positions inside the way.
        if (attributes.containsKey("lat")) {
          visitNode(xml, attributes, "ref", visitor);
        }
      }
      xml.skip();
    }
    return tags;
  }

  private static void visitNode(
      XmlCursor xml, Map<String, String> attributes, String idName, OsmReader.Visitor visitor) {
    visitor.node(
        id(xml, attributes, idName),
        degrees(xml, attributes, "lon", 180),
        degrees(xml, attributes, "lat", 90));
  }

  private static String lowerCase(Map<String, String> attributes, String name) {
    return attributes.getOrDefault(name, "").toLowerCase(Locale.ROOT);
  }

  private static long id(XmlCursor xml, Map<String, String> attributes, String name) {
    String text = attributes.getOrDefault(name, "");
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw xml.badAttribute(name, text, "a whole number");
    }
  }

  private static double degrees(
      XmlCursor xml, Map<String, String> attributes, String name, int max) {
    String text = attributes.getOrDefault(name, "");
    double value = NumberParser.parse(text);
    if (Double.isNaN(value) || Math.abs(value) > max) {
      throw xml.badAttribute(name, text, "a number from -" + max + " to " + max);
    }
    return value;
  }
}
