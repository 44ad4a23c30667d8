package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edge;
import dev.wayfield.events.NamedArea;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.routing.connectivity.ConnectedComponents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Writes small files, and gives short forms of what was read from them. */
abstract class MapFileFixture {
  static final Path SAMPLES = Path.of("src/test/resources/maps");

  @TempDir Path folder;

  static MapFile sample(String name) {
    return MapFiles.read(SAMPLES.resolve(name));
  }

  static MapFile sample(String name, ReadOptions options) {
    return MapFiles.read(SAMPLES.resolve(name), options);
  }

  static String text(String sample) {
    try {
      return Files.readString(SAMPLES.resolve(sample));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Path write(String name, byte[] bytes) {
    try {
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The name says nothing, so the format must come from the content. */
  MapFile read(String text) {
    return read(text, new ReadOptions());
  }

  MapFile read(String text, ReadOptions options) {
    return MapFiles.read(write("f", text), options);
  }

  String refusal(String text) {
    return refusal(write("f", text), new ReadOptions());
  }

  /** The message, with the folder left out. */
  String refusal(Path file, ReadOptions options) {
    String message =
        assertThrows(MapFormatException.class, () -> MapFiles.read(file, options).layout())
            .getMessage();
    assertThat(message).startsWith(folder.toString()).contains("; ").doesNotContain("\n");
    return message.substring(folder.toString().length() + 1);
  }

  static List<String> rows(MapFile map) {
    return map.definition().getGrid().getRows();
  }

  /** Such as {@code a@1,2}. */
  static List<String> nodes(MapFile map) {
    return map.definition().getGraph().getNodes().stream()
        .map(
            n ->
                n.getId() + (n.getX() == null ? "" : "@" + plain(n.getX()) + "," + plain(n.getY())))
        .toList();
  }

  /** Such as {@code a>b=2} for a one-way edge with a cost, and {@code a-b} for a plain one. */
  static List<String> edges(MapFile map) {
    return map.definition().getGraph().getEdges().stream().map(MapFileFixture::edge).toList();
  }

  static double area(MapFile map) {
    var mesh = ((MeshLayout) map.layout()).mesh();
    return IntStream.range(0, mesh.polygonCount()).mapToDouble(mesh::area).sum();
  }

  static int components(MapFile map) {
    return ConnectedComponents.of(new LiveMap(map.layout()).network()).count();
  }

  private static String edge(Edge edge) {
    String cost = edge.getCost() == null ? "" : "=" + plain(edge.getCost());
    return edge.getFrom() + (edge.getOneWay() ? ">" : "-") + edge.getTo() + cost;
  }

  private static String plain(double value) {
    return Descriptions.plain(value);
  }

  /** A file that a worked case also uses. */
  static Path caseFile(String name) {
    return Path.of("src/test/resources/cases/files", name);
  }

  /** Such as {@code goal dock: a b} or {@code door: a>b}. */
  static List<String> areas(MapFile map) {
    return map.definition().getAreas().stream().map(MapFileFixture::area).toList();
  }

  private static String area(NamedArea named) {
    Area area = named.getArea();
    Box box = area.getBox();
    List<String> parts = new ArrayList<>();
    area.getPlaces()
        .forEach(
            at ->
                parts.add(
                    at.getNode() != null
                        ? at.getNode()
                        : plain(at.getX()) + "," + plain(at.getY())));
    area.getEdges().forEach(edge -> parts.add(edge.getFrom() + ">" + edge.getTo()));
    if (box != null) {
      parts.add(
          "%s,%s to %s,%s"
              .formatted(
                  plain(box.getX0()), plain(box.getY0()), plain(box.getX1()), plain(box.getY1())));
    }
    if (!area.getPolygon().isEmpty()) {
      parts.add("polygon");
    }
    String use =
        named.getGoal()
            ? "goal "
            : named.getClosed() ? "closed " : named.getCapacity() > 0 ? "zone " : "";
    return use + named.getName() + ": " + String.join(" ", parts);
  }
}
