package dev.wayfield.formats.graph;

import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.XmlCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The nodes and edges of a GraphML file, with their data by name. */
final class GraphMlFile {
  /**
   * A node or an edge.
   *
   * @param data by {@code attr.name} in lower case, with the defaults of its keys
   */
  record Element(long line, Map<String, String> attributes, Map<String, String> data) {
    String get(String name) {
      return data.getOrDefault(name, "");
    }
  }

  final List<Element> nodes = new ArrayList<>();
  final List<Element> edges = new ArrayList<>();
  final Map<String, String> graphData = new HashMap<>();
  boolean directed;

  private final MapSource source;
  private final Map<String, String> namesByKey = new HashMap<>();
  private final Map<String, Map<String, String>> defaultsByKind = new HashMap<>();
  private boolean hasGraph;

  GraphMlFile(MapSource source) throws IOException {
    this.source = source;
    try (XmlCursor xml = new XmlCursor(source)) {
      xml.nextChild();
      while (xml.nextChild()) {
        switch (xml.name()) {
          case "key" -> readKey(xml);
          case "graph" -> readGraph(xml);
          default -> xml.skip();
        }
      }
      xml.finish();
    }
  }

  private void readKey(XmlCursor xml) {
    Map<String, String> key = xml.attributes();
    String id = key.getOrDefault("id", "");
    String name = key.getOrDefault("attr.name", id).toLowerCase(Locale.ROOT);
    namesByKey.put(id, name);
    while (xml.nextChild()) {
      boolean isDefault = xml.name().equals("default");
      xml.skip();
      if (isDefault) {
        defaultsByKind
            .computeIfAbsent(key.getOrDefault("for", "all"), unused -> new HashMap<>())
            .put(name, xml.text());
      }
    }
  }

  private void readGraph(XmlCursor xml) {
    if (hasGraph) {
      throw xml.error("the file has a second graph", "save each in a file of its own");
    }
    hasGraph = true;
    directed = !xml.attributes().getOrDefault("edgedefault", "").equalsIgnoreCase("undirected");
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "node" -> nodes.add(readElement(xml));
        case "edge" -> edges.add(readElement(xml));
        default -> readChild(xml, graphData);
      }
      FileLimits.checkCount(source, xml.line(), nodes.size(), FileLimits.NODES, "nodes");
      FileLimits.checkCount(source, xml.line(), edges.size(), FileLimits.EDGES, "edges");
    }
  }

  private Element readElement(XmlCursor xml) {
    Map<String, String> data = new HashMap<>(defaultsByKind.getOrDefault("all", Map.of()));
    data.putAll(defaultsByKind.getOrDefault(xml.name(), Map.of()));
    var element = new Element(xml.line(), xml.attributes(), data);
    while (xml.nextChild()) {
      readChild(xml, data);
    }
    return element;
  }

  private void readChild(XmlCursor xml, Map<String, String> data) {
    String kind = xml.name();
    if (Set.of("graph", "hyperedge", "locator").contains(kind)) {
      throw xml.error(
          "a <" + kind + "> cannot be read here", "save one flat graph of nodes and edges");
    }
    String key = xml.attributes().getOrDefault("key", "");
    xml.skip();
    if (kind.equals("data")) {
      data.put(namesByKey.getOrDefault(key, key), xml.text());
    }
  }
}
