package dev.wayfield.formats.tiled;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.AreaCollector;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a Tiled map as a grid. Walls are the tiles and objects of wall layers, and solid tiles and
 * objects on any layer.
 */
public final class TiledReader {
  private static final String WALL_LAYER_NAMES = "(?i)collisions?|walls?";

  private static final String HINTS_AT_WALLS = "(?i).*(?:colli[sd]|wall|obstacle|solid|block).*";

  /** A layer, with what it inherits from its groups. */
  private record Layer(
      DocumentNode tree, String name, TiledProperties properties, Projection projection) {}

  private final MapSource source;
  private final DocumentNode map;
  private final List<Layer> layers = new ArrayList<>();
  private final LinkedFiles files = new LinkedFiles();
  private final TiledClasses classes;
  private final TiledCanvas canvas;

  private TiledReader(MapSource source, DocumentNode map) {
    this.source = source;
    this.map = map;
    classes = new TiledClasses(source, files);
    collectLayers(new Layer(map, "", TiledProperties.NONE, new Projection(map)));
    canvas = new TiledCanvas(map.get("infinite").flag(false) ? boundsOfChunks() : size(map, 0, 0));
  }

  public static MapDefinition read(MapSource source, DocumentNode map) {
    DocumentNode orientation = map.get("orientation");
    if (orientation.exists() && !orientation.is("orthogonal") && !orientation.is("isometric")) {
      throw orientation.error(
          "is " + quote(orientation.text()), "use an orthogonal or isometric map");
    }
    return new TiledReader(source, map).readGrid();
  }

  private MapDefinition readGrid() {
    String wanted = source.options().wallLayer();
    if (wanted != null && layers.stream().map(Layer::name).noneMatch(wanted::equalsIgnoreCase)) {
      throw source.error("there is no layer " + quote(wanted), "choose from " + layerList());
    }

    var tilesets = new Tilesets(source, map.get("tilesets").items(), files, classes);
    var objects = new TiledObject.Loader(source, tilesets, files, classes);
    for (Layer layer : layers) {
      checkWallLayer(layer);
      chunks(layer.tree).forEach(chunk -> addTiles(layer, chunk, tilesets));
      layer.tree.get("objects").items().forEach(object -> addObject(layer, objects.load(object)));
    }
    if (!canvas.hasWalls()) {
      source.note(
          "found no walls, so every cell is open; --wall-layer takes one of " + layerList());
    }
    return canvas.build(source);
  }

  private void collectLayers(Layer group) {
    String wanted = source.options().wallLayer();
    for (DocumentNode tree : group.tree.get("layers").items()) {
      String name = tree.get("name").text("");
      boolean named =
          wanted == null ? name.matches(WALL_LAYER_NAMES) : name.equalsIgnoreCase(wanted);
      TiledProperties own = classes.of(tree, tree.get("class")).or(group.properties);
      var layer =
          new Layer(
              tree,
              name,
              named ? new TiledProperties(true, own.cost()) : own,
              group.projection.into(tree));
      layers.add(layer);
      collectLayers(layer);
    }
  }

  private void checkWallLayer(Layer layer) {
    if (!layer.properties.isSolid()) {
      if (layer.name.matches(HINTS_AT_WALLS)
          && layer.properties.solid() == null
          && source.options().wallLayer() == null) {
        source.note(
            "did not take "
                + quote(layer.name)
                + " for a wall layer; if it is one, pass --wall-layer");
      }
      return;
    }
    if (layer.tree.get("image").exists()) {
      throw layer.tree.error(
          "is a wall layer that holds a picture",
          "draw the walls as tiles or objects, or read the picture as the map");
    }
    if (layer.tree.get("parallaxx").number(1) != 1 || layer.tree.get("parallaxy").number(1) != 1) {
      source.note("ignored the parallax of the wall layer " + quote(layer.name));
    }
  }

  private List<String> layerList() {
    return layers.stream().map(layer -> quote(layer.name)).toList();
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

  private void addTiles(Layer layer, DocumentNode chunk, Tilesets tilesets) {
    Rectangle extent = extent(chunk);
    if (!canvas.contains(extent)) {
      throw chunk.error("reaches outside the map", "fix its size or the map's");
    }
    int[] gids = TileData.gids(layer.tree, chunk.get("data"), extent.width * extent.height);
    for (int i = 0; i < gids.length; i++) {
      if (Tile.idOf(gids[i]) != 0) {
        addTile(
            layer,
            tilesets.get(gids[i]),
            gids[i],
            extent.x + i % extent.width,
            extent.y + i / extent.width);
      }
    }
  }

  private void addTile(Layer layer, Tile tile, int gid, int x, int y) {
    Projection projection = layer.projection;
    boolean overhangs = projection.overhangs(tile);
    if (overhangs) {
      projection.shapes(tile, gid, x, y).forEach(shape -> canvas.paint(shape, true, null));
    }
    boolean wall =
        layer.properties.isSolid()
            || tile.properties().isSolid()
            || (!overhangs && !tile.shapes().isEmpty());
    Double cost = tile.properties().or(layer.properties).cost();
    if (projection.isShifted()) {
      canvas.paint(projection.cell(x, y), wall, cost);
    } else {
      canvas.paint(x, y, wall, cost);
    }
  }

  private void addObject(Layer layer, TiledObject object) {
    if (object.get("text").exists()) {
      source.ignore("texts");
      return;
    }
    TiledProperties properties = object.properties();
    boolean wall = layer.properties.isSolid() || properties.isSolid();
    Double cost = properties.or(layer.properties).cost();
    Figure whole = layer.projection.whole(object);
    List<Figure> shapes = layer.projection.shapes(object);
    canvas.paint(whole, wall, cost);
    shapes.forEach(shape -> canvas.paint(shape, true, null));
    boolean blocks = wall || !shapes.isEmpty();
    String name = object.get("name").text("");
    if (name.isEmpty()) {
      if (!blocks && cost == null) {
        source.ignore("objects that are not walls, and have no cost and no name");
      }
      return;
    }
    // Opening a solid object must not open the walls that stand in the rest of its image.
    List<Figure> ground = wall || shapes.isEmpty() ? List.of(whole) : shapes;
    boolean onMap = false;
    for (Figure figure : ground) {
      onMap |= canvas.name(blocks ? AreaCollector.Use.NONE : AreaCollector.Use.GOAL, name, figure);
    }
    if (!onMap) {
      source.ignore("named objects that lie outside the map");
    }
  }
}
