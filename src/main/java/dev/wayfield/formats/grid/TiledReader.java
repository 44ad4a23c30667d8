package dev.wayfield.formats.grid;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Reads a Tiled map as a grid. Walls are the tiles and objects of wall layers, and solid tiles on
 * any layer.
 */
public final class TiledReader {
  private static final String WALL_LAYER_NAMES = "(?i)collisions?|walls?";

  /**
   * An object must overlap a cell by this much to block it, so that touching its side does not
   * count.
   */
  private static final double MIN_OVERLAP = 1e-6;

  private record Layer(DocumentNode tree, boolean isWalls) {}

  private final MapSource source;
  private final DocumentNode map;
  private final List<Layer> layers = new ArrayList<>();
  private final List<String> layerNames = new ArrayList<>();
  private final BitSet walls = new BitSet();

  /** The grid, in the map's own tile coordinates. */
  private final Rectangle bounds;

  private TiledReader(MapSource source, DocumentNode map) {
    this.source = source;
    this.map = map;
    collectLayers(map, false);
    this.bounds = map.get("infinite").flag(false) ? boundsOfChunks() : size(map, 0, 0);
  }

  public static MapDefinition read(MapSource source, DocumentNode map) {
    DocumentNode orientation = map.get("orientation");
    if (orientation.is("staggered") || orientation.is("hexagonal")) {
      throw orientation.error(
          "is " + quote(orientation.text()), "use an orthogonal or isometric map");
    }
    return new TiledReader(source, map).readGrid();
  }

  private MapDefinition readGrid() {
    String wanted = source.options().wallLayer();
    if (wanted != null && layerNames.stream().noneMatch(wanted::equalsIgnoreCase)) {
      throw source.error("there is no layer " + quote(wanted), "choose from " + layerList());
    }
    IntSet solid = Tilesets.solidTiles(source, map);
    for (Layer layer : layers) {
      chunks(layer.tree).forEach(chunk -> markTiles(layer, chunk, solid));
      layer.tree.get("objects").items().forEach(object -> markObject(layer, object));
    }
    if (walls.isEmpty()) {
      source.note(
          "found no walls, so every cell is open; --wall-layer takes one of " + layerList());
    }
    GridBuilder grid = new GridBuilder();
    for (int y = 0; y < bounds.height; y++) {
      for (int x = 0; x < bounds.width; x++) {
        grid.add(walls.get(y * bounds.width + x) ? GridBuilder.WALL : 1);
      }
      grid.endRow();
    }
    return grid.build(null);
  }

  private void collectLayers(DocumentNode group, boolean inWalls) {
    String wanted = source.options().wallLayer();
    for (DocumentNode layer : group.get("layers").items()) {
      String name = layer.get("name").text("");
      boolean named =
          wanted == null ? name.matches(WALL_LAYER_NAMES) : name.equalsIgnoreCase(wanted);
      boolean isWalls = inWalls || named || Tilesets.collides(layer);
      layerNames.add(name);
      layers.add(new Layer(layer, isWalls));
      collectLayers(layer, isWalls);
    }
  }

  private List<String> layerList() {
    return layerNames.stream().map(MapSource::quote).toList();
  }

  /** On a map of fixed size, the whole layer is a single chunk. */
  private static List<DocumentNode> chunks(DocumentNode layer) {
    return layer.get("data").exists() ? List.of(layer) : layer.get("chunks").items();
  }

  /** Keeps tile 0,0 as cell 0,0 unless there are chunks above it or to its left. */
  private Rectangle boundsOfChunks() {
    Rectangle all = new Rectangle(0, 0, 1, 1);
    layers.forEach(layer -> chunks(layer.tree).forEach(chunk -> all.add(extent(chunk))));
    FileLimits.checkGrid(source, MapFormatException.NO_LINE, all.width, all.height);
    if (all.x < 0 || all.y < 0) {
      source.note("cell 0,0 is Tiled's tile " + all.x + "," + all.y);
    }
    return all;
  }

  private Rectangle extent(DocumentNode chunk) {
    return size(chunk, (int) chunk.get("x").number(0), (int) chunk.get("y").number(0));
  }

  private Rectangle size(DocumentNode owner, int x, int y) {
    long width = owner.get("width").whole();
    long height = owner.get("height").whole();
    FileLimits.checkGrid(source, owner.line(), width, height);
    return new Rectangle(x, y, (int) width, (int) height);
  }

  private void markTiles(Layer layer, DocumentNode chunk, IntSet solid) {
    Rectangle extent = extent(chunk);
    if (!bounds.contains(extent)) {
      throw chunk.error("reaches outside the map", "fix its size or the map's");
    }
    int[] gids = TileData.gids(layer.tree, chunk.get("data"), extent.width * extent.height);
    for (int i = 0; i < gids.length; i++) {
      if (gids[i] != 0 && (layer.isWalls || solid.contains(gids[i]))) {
        markWall(extent.x + i % extent.width, extent.y + i / extent.width);
      }
    }
  }

  private void markObject(Layer layer, DocumentNode object) {
    if (!layer.isWalls && !Tilesets.collides(object)) {
      source.ignore("objects that are not walls");
      return;
    }
    Shape pixels = TiledObjects.area(object);
    if (pixels == null) {
      source.ignore("wall objects with no area of their own");
      return;
    }
    Shape area = pixelsToTiles(layer.tree).createTransformedShape(pixels);
    Rectangle near = area.getBounds().intersection(bounds);
    for (int y = near.y; y < near.getMaxY(); y++) {
      for (int x = near.x; x < near.getMaxX(); x++) {
        if (area.intersects(
            x + MIN_OVERLAP, y + MIN_OVERLAP, 1 - 2 * MIN_OVERLAP, 1 - 2 * MIN_OVERLAP)) {
          markWall(x, y);
        }
      }
    }
  }

  private AffineTransform pixelsToTiles(DocumentNode layer) {
    // On an isometric map, objects are measured in tile heights along both axes.
    DocumentNode width =
        map.get(map.get("orientation").is("isometric") ? "tileheight" : "tilewidth");
    AffineTransform transform =
        AffineTransform.getScaleInstance(1 / width.number(), 1 / map.get("tileheight").number());
    transform.translate(layer.get("offsetx").number(0), layer.get("offsety").number(0));
    return transform;
  }

  private void markWall(int x, int y) {
    walls.set((y - bounds.y) * bounds.width + x - bounds.x);
  }
}
