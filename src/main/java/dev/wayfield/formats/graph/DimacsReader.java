package dev.wayfield.formats.graph;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.LineCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a DIMACS shortest-path graph ({@code .gr}), and its coordinates ({@code .co}) if any. */
public final class DimacsReader {
  private static final double MICRODEGREES = 1e6;

  private static final Pattern GROUPED_OR_DECIMAL = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

  private DimacsReader() {}

  public static MapDefinition read(MapSource source) throws IOException {
    List<Edge> edges = new ArrayList<>();
    Counts counts;
    try (LineCursor lines = new LineCursor(source)) {
      counts = readHeader(source, lines);
      while (lines.next()) {
        if (!isComment(lines)) {
          edges.add(arc(lines, counts.nodes));
          if (edges.size() > counts.arcs) {
            throw lines.error(
                "there are more arcs than the " + counts.arcs + " that the header says",
                "fix the header");
          }
        }
      }
      if (edges.size() < counts.arcs) {
        throw lines.error(
            "the file ends after " + edges.size() + " arcs, but the header says " + counts.arcs,
            "add the rest, or fix the header");
      }
    }
    List<Node> nodes = new ArrayList<>(counts.nodes);
    for (int id = 1; id <= counts.nodes; id++) {
      nodes.add(new Node(Integer.toString(id), null, null, null));
    }
    MapSource coordinates = source.nodeFile("\\.gr$", ".co");
    boolean geographic = coordinates != null && Boolean.TRUE.equals(source.options().geographic());
    if (coordinates != null) {
      readCoordinates(coordinates, nodes, geographic);
    }
    return Definitions.graph(nodes, edges, geographic);
  }

  private record Counts(int nodes, int arcs) {}

  private static Counts readHeader(MapSource source, LineCursor lines) throws IOException {
    while (lines.next() && !lines.text().matches("(?i)a\\s+\\d.*")) {
      if (lines.keyword().equals("p")) {
        String[] words = expect(lines, "p sp NODES ARCS");
        long nodes = lines.whole(words[2], "the number of nodes");
        long arcs = lines.whole(words[3], "the number of arcs");
        FileLimits.checkCount(source, lines.number(), nodes, FileLimits.NODES, "nodes");
        FileLimits.checkCount(source, lines.number(), arcs, FileLimits.EDGES, "arcs");
        if (nodes == 0) {
          throw lines.error("the graph has no nodes", "fix the header");
        }
        return new Counts((int) nodes, (int) arcs);
      }
      if (!isComment(lines)) {
        source.ignoreTitleLine();
      }
    }
    throw lines.error("there is no header above the arcs", "add the line 'p sp NODES ARCS'");
  }

  private static Edge arc(LineCursor lines, int nodeCount) {
    String[] words = expect(lines, "a FROM TO COST");
    String from = Integer.toString(node(lines, words[1], nodeCount));
    String to = Integer.toString(node(lines, words[2], nodeCount));
    if (GROUPED_OR_DECIMAL.matcher(words[3]).matches()) {
      throw lines.error("the cost " + quote(words[3]) + " is ambiguous", "write it with no comma");
    }
    double cost = lines.decimal(words[3], "the cost");
    if (cost < 0) {
      throw lines.error("the cost " + words[3] + " is negative", "make it 0 or more");
    }
    return Edges.of(from, to, cost, true, null);
  }

  private static void readCoordinates(MapSource source, List<Node> nodes, boolean geographic) {
    try (LineCursor lines = new LineCursor(source)) {
      boolean started = false;
      while (lines.next()) {
        started |= lines.keyword().equals("v");
        if (!started || isComment(lines)) {
          continue;
        }
        String[] words = expect(lines, "v ID X Y");
        Node node = nodes.get(node(lines, words[1], nodes.size()) - 1);
        if (node.getX() != null) {
          throw lines.error("node " + node.getId() + " is placed twice", "remove one line");
        }
        // The road networks of the DIMACS challenge are in millionths of a degree.
        double scale = geographic && !words[2].contains(".") ? MICRODEGREES : 1;
        double x = lines.decimal(words[2], "x") / scale;
        double y = lines.decimal(words[3], "y") / scale;
        if (geographic) {
          LonLat.check(source, lines.number(), x, y);
        }
        node.setX(x);
        node.setY(y);
      }
    } catch (IOException e) {
      throw MapFormatException.unreadable(source.file(), e);
    }
    long unplaced = nodes.stream().filter(node -> node.getX() == null).count();
    if (unplaced > 0) {
      source.note("nodes with no coordinates: " + Descriptions.grouped(unplaced));
    }
  }

  private static boolean isComment(LineCursor lines) {
    return lines.keyword().equals("c") || lines.text().startsWith("#");
  }

  /** The line's four words, which must start as the form does. */
  private static String[] expect(LineCursor lines, String form) {
    String[] words = lines.words();
    if (words.length != 4 || !words[0].equalsIgnoreCase(form.substring(0, 1))) {
      throw lines.error(quote(lines.text()) + " is not '" + form + "'", "fix the line");
    }
    return words;
  }

  private static int node(LineCursor lines, String word, int nodeCount) {
    long id = lines.whole(word, "the node");
    if (id < 1 || id > nodeCount) {
      String cause = "there is no node " + id + ": the header allows 1 to " + nodeCount;
      throw lines.error(cause, "fix the line or the header");
    }
    return (int) id;
  }
}
