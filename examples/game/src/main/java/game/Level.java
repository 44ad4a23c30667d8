package game;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** The game's own model of the level. It reads the Tiled file itself, and knows no planner. */
final class Level {
  final List<Cell> floor = new ArrayList<>();
  final Map<String, Set<Cell>> doors;
  final Map<String, Set<Cell>> places;

  private final Set<Cell> open = new HashSet<>();

  /** All doors start shut, as the file draws them. */
  Level(Path file) throws IOException {
    Element map = parse(file);
    doors = objects(map, "doors");
    places = objects(map, "places");

    int width = number(map, "width");
    String[] walls = layer(map, "layer", "walls").getTextContent().strip().split(",\\s*");
    for (int i = 0; i < walls.length; i++) {
      if (walls[i].equals("0")) {
        floor.add(new Cell(i % width, i / width));
      }
    }
    doors.values().forEach(floor::removeAll);
    open.addAll(floor);
  }

  boolean isOpen(Cell cell) {
    return open.contains(cell);
  }

  boolean isOpen(String door) {
    return open.containsAll(doors.get(door));
  }

  void setOpen(String door, boolean opened) {
    if (opened) {
      open.addAll(doors.get(door));
    } else {
      open.removeAll(doors.get(door));
    }
  }

  private static Element parse(Path file) throws IOException {
    try {
      var builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
      return builder.parse(file.toFile()).getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException(file + " is no Tiled map", e);
    }
  }

  /** The cells under each rectangle of an object layer, by its name. */
  private static Map<String, Set<Cell>> objects(Element map, String layer) {
    int tile = number(map, "tilewidth");
    Map<String, Set<Cell>> byName = new LinkedHashMap<>();
    for (Element object : children(layer(map, "objectgroup", layer), "object")) {
      Set<Cell> cells = new HashSet<>();
      for (int x = 0; x < number(object, "width"); x += tile) {
        for (int y = 0; y < number(object, "height"); y += tile) {
          cells.add(new Cell((number(object, "x") + x) / tile, (number(object, "y") + y) / tile));
        }
      }
      byName.put(object.getAttribute("name"), cells);
    }
    return byName;
  }

  private static Element layer(Element map, String tag, String name) {
    return children(map, tag).stream()
        .filter(layer -> layer.getAttribute("name").equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static List<Element> children(Element parent, String tag) {
    NodeList nodes = parent.getElementsByTagName(tag);
    List<Element> elements = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      elements.add((Element) nodes.item(i));
    }
    return elements;
  }

  private static int number(Element element, String attribute) {
    return Integer.parseInt(element.getAttribute(attribute));
  }
}
