package dev.wayfield.formats.osm;

import dev.wayfield.formats.osm.OsmReader.Member;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.NumberParser;
import dev.wayfield.formats.text.XmlCursor;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The XML encoding of OpenStreetMap extracts. */
public final class OsmXmlParser {
  private OsmXmlParser() {}

  public static void scan(MapSource source, OsmReader.Visitor visitor) throws IOException {
    try (XmlCursor xml = new XmlCursor(source)) {
      xml.nextChild();
      if (lowerCase(xml.attributes(), "generator").startsWith("overpass")) {
        source.note(
            "a download from Overpass has barriers and turn restrictions only if its query asked for the nodes' tags and the relations");
      }
      while (xml.nextChild()) {
        Map<String, String> attributes = xml.attributes();
        // Editors leave deleted elements in the file, and only mark them.
        boolean deleted =
            "delete".equals(attributes.get("action")) || "false".equals(attributes.get("visible"));
        switch (deleted ? "" : xml.name()) {
          case "node" -> visitNode(xml, attributes, "id", visitor);
          case "way" -> {
            long id = id(xml, attributes, "id");
            Children children = readChildren(xml, visitor);
            visitor.way(id, children.nodes, children.tags);
          }
          case "relation" -> {
            Children children = readChildren(xml, visitor);
            visitor.relation(children.members, children.tags);
          }
          case "remark" -> checkRemark(source, xml);
          default -> xml.skip();
        }
      }
      xml.finish();
    }
  }

  /**
   * Overpass ends a download that failed with a remark, in a file that is otherwise well formed.
   */
  private static void checkRemark(MapSource source, XmlCursor xml) {
    xml.skip();
    if (xml.text().contains("error")) {
      throw source.error(
          "the download broke off: " + MapSource.quote(xml.text()),
          "download it again, with a longer timeout or a smaller area");
    }
  }

  private record Children(Map<String, String> tags, LongList nodes, List<Member> members) {}

  private static Children readChildren(XmlCursor xml, OsmReader.Visitor visitor) {
    var children = new Children(new HashMap<>(), new LongArrayList(), new ArrayList<>());
    while (xml.nextChild()) {
      Map<String, String> attributes = xml.attributes();
      String type = lowerCase(attributes, "type");
      if (xml.name().equals("tag")) {
        children.tags.put(lowerCase(attributes, "k"), lowerCase(attributes, "v"));
      } else if (xml.name().equals("nd")) {
        children.nodes.add(id(xml, attributes, "ref"));
        // Overpass can give the positions inside the way.
        if (attributes.containsKey("lat")) {
          visitNode(xml, attributes, "ref", visitor);
          continue;
        }
      } else if (xml.name().equals("member") && !type.equals("relation")) {
        children.members.add(
            new Member(
                lowerCase(attributes, "role"), type.equals("way"), id(xml, attributes, "ref")));
      }
      xml.skip();
    }
    return children;
  }

  private static void visitNode(
      XmlCursor xml, Map<String, String> attributes, String idName, OsmReader.Visitor visitor) {
    long id = id(xml, attributes, idName);
    double longitude = degrees(xml, attributes, "lon", 180);
    double latitude = degrees(xml, attributes, "lat", 90);
    if (visitor.wants(id)) {
      visitor.node(id, longitude, latitude, readChildren(xml, new OsmReader.Visitor() {}).tags);
    } else {
      xml.skip();
    }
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
