package dev.wayfield.formats;

import dev.wayfield.events.Floor;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Walkable;
import dev.wayfield.formats.graph.DimacsReader;
import dev.wayfield.formats.graph.EdgeCsvReader;
import dev.wayfield.formats.graph.GeoJsonLinesReader;
import dev.wayfield.formats.graph.GraphMlReader;
import dev.wayfield.formats.grid.CostCsvReader;
import dev.wayfield.formats.grid.ImageGridReader;
import dev.wayfield.formats.grid.RosReader;
import dev.wayfield.formats.grid.TextGridReader;
import dev.wayfield.formats.mesh.GeoJsonPolygonsReader;
import dev.wayfield.formats.mesh.ObjReader;
import dev.wayfield.formats.mesh.PolyanyaReader;
import dev.wayfield.formats.osm.OsmPbfParser;
import dev.wayfield.formats.osm.OsmReader;
import dev.wayfield.formats.osm.OsmXmlParser;
import dev.wayfield.formats.site.LifReader;
import dev.wayfield.formats.site.Nav2Reader;
import dev.wayfield.formats.site.OpenTcsReader;
import dev.wayfield.formats.site.RmfReader;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.text.DocumentParser;
import dev.wayfield.formats.text.LazyDocument;
import dev.wayfield.formats.tiled.TiledReader;
import dev.wayfield.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Reads a map from a file of any {@link MapFormat}, compressed or not. */
public final class MapFiles {
  private MapFiles() {}

  /** Reads a map with the default options. */
  public static MapFile read(Path file) {
    return read(file, new ReadOptions());
  }

  /**
   * Reads a map, and any files that belong to it.
   *
   * @throws MapFormatException if one of them is missing, wrong, ambiguous or over a limit
   */
  public static MapFile read(Path file, ReadOptions options) {
    MapSource source = open(file, options);
    try {
      var document = new LazyDocument(source);
      MapFormat format = formatOf(source, document);
      options
          .inapplicableTo(format)
          .forEach(option -> source.note(option + " has no effect on this format"));
      MapDefinition definition = read(source, document, format);
      definition
          .getProfiles()
          .forEach(profile -> source.checkDecoded(MapFormatException.NO_LINE, profile.getName()));
      applyOptions(definition, options);
      return new MapFile(file, definition, format, source.notes());
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    } catch (MapException e) {
      throw MapFormatException.refused(file, e);
    }
  }

  /** The format that {@link #read} takes a file to have. */
  public static MapFormat formatOf(Path file, ReadOptions options) {
    MapSource source = open(file, options);
    try {
      return formatOf(source, new LazyDocument(source));
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
  }

  private static MapSource open(Path file, ReadOptions options) {
    MapSource source = new MapSource(file, options);
    source.checkNotPipe();
    return source;
  }

  private static MapFormat formatOf(MapSource source, LazyDocument document) throws IOException {
    MapFormat given = source.options().format();
    return given != null ? given : FormatDetector.detect(source, document);
  }

  private static MapDefinition read(MapSource source, LazyDocument document, MapFormat format)
      throws IOException {
    return switch (format) {
      case MOVING_AI -> TextGridReader.readMovingAi(source);
      case ROWS -> TextGridReader.readRows(source);
      case COST_CSV -> CostCsvReader.read(source);
      case IMAGE -> ImageGridReader.read(source);
      case ROS -> RosReader.read(source, DocumentParser.yaml(source));
      case TILED -> TiledReader.read(source, document.root());
      case EDGE_CSV -> EdgeCsvReader.read(source);
      case DIMACS -> DimacsReader.read(source);
      case GEOJSON_LINES -> GeoJsonLinesReader.read(source, document.root());
      case NAV2 -> Nav2Reader.read(source, document.root());
      case LIF -> LifReader.read(source, document.root());
      case OPEN_RMF -> RmfReader.read(source, DocumentParser.yaml(source));
      case OPENTCS -> OpenTcsReader.read(source);
      case GRAPHML -> GraphMlReader.read(source);
      case OSM_XML -> OsmReader.read(source, OsmXmlParser::scan);
      case OSM_PBF -> OsmReader.read(source, OsmPbfParser::scan);
      case GEOJSON_POLYGONS -> GeoJsonPolygonsReader.read(source, document.root());
      case OBJ -> ObjReader.read(source);
      case POLYANYA -> PolyanyaReader.read(source);
      case WAYFIELD -> DefinitionReader.read(source, document.root());
    };
  }

  /** Applies the options that are fields of a definition, whichever format it came from. */
  private static void applyOptions(MapDefinition definition, ReadOptions options) {
    Moves moves = options.moves();
    if (moves != null) {
      Stream.concat(
              Stream.ofNullable(definition.getGrid()),
              definition.getFloors().stream().map(Floor::getGrid))
          .forEach(grid -> grid.setMoves(moves));
    }
    Walkable walkable = definition.getWalkable();
    if (walkable != null && options.maxPolygonSize() != null) {
      walkable.setMaxPolygonSize(options.maxPolygonSize());
    }
  }
}
