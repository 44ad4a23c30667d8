package dev.wayfield.tools.picture;

import static dev.wayfield.engine.JsonEvents.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PictureTest {
  private static final int MARGIN = 8;
  private static final int CELL = 48;

  @TempDir Path folder;

  @Test
  void drawsEachCellOfAGridForWhatItIs() throws IOException {
    LiveMap map = map("{'grid':{'rows':['.@9.','....']}}");
    edit(map, "{'op':'BLOCK','name':'spill','area':{'places':[{'x':3,'y':0}]}}");
    edit(map, "{'op':'GOAL','name':'dock','area':{'places':[{'x':0,'y':1}]}}");
    int[] explored = {map.layout().locate(at(1, 1))};
    BufferedImage image =
        image(Picture.of(map).explored(explored).route(List.of(at(2, 1), at(3, 1))));
    assertThat(cell(image, 0, 0)).isEqualTo(Palette.FLOOR);
    assertThat(cell(image, 1, 0)).isEqualTo(Palette.WALL);
    assertThat(cell(image, 2, 0).getBlue()).isLessThan(60);
    assertThat(cell(image, 3, 0)).isEqualTo(Palette.CLOSED);
    assertThat(cell(image, 0, 1)).isEqualTo(Palette.GOAL);
    assertThat(cell(image, 1, 1).getRed()).isLessThan(160);
    assertThat(cell(image, 2.5, 1)).isEqualTo(Palette.ROUTE);
  }

  @Test
  void drawsATableFromNearToFar() throws IOException {
    LiveMap map = map("{'grid':{'rows':['...']}}");
    var grid = (GridLayout) map.layout();
    BufferedImage image =
        image(
            Picture.of(map)
                .heat(
                    node ->
                        grid.column(node) == 2
                            ? Double.POSITIVE_INFINITY
                            : grid.column(node) == 1 ? 7 : 0));
    assertThat(cell(image, 0, 0)).isEqualTo(Palette.heat(0));
    assertThat(cell(image, 1, 0)).isEqualTo(Palette.heat(1));
    assertThat(cell(image, 2, 0)).isEqualTo(Palette.FLOOR);
  }

  @Test
  void drawsAMeshWithYUp() throws IOException {
    BufferedImage image =
        image(
            Picture.of(
                map("{'walkable':{'outline':[{'x':0,'y':0},{'x':9,'y':0},{'x':0,'y':9}]}}")));
    assertThat(new Color(image.getRGB(300, 900))).isEqualTo(Palette.FLOOR);
    assertThat(new Color(image.getRGB(900, 300))).isEqualTo(Palette.WALL);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 60})
  void drawsARouteOnAGraphWithNoCoordinates(int nodes) throws IOException {
    var text = new StringBuilder("from,to\nfar,away\n");
    for (int node = 1; node < nodes; node++) {
      text.append(node / 2).append(',').append(node).append('\n');
    }
    var map =
        new LiveMap(MapFiles.read(Files.writeString(folder.resolve("tree.csv"), text)).layout());
    List<Place> route = List.of(Places.node("0"), Places.node("1"));
    assertThat(colours(image(Picture.of(map))))
        .contains(Palette.ROAD.getRGB())
        .doesNotContain(Palette.ROUTE.getRGB());
    assertThat(colours(image(Picture.of(map).route(route)))).contains(Palette.ROUTE.getRGB());
  }

  @Test
  void drawsLinksAndOneWayAreas() throws IOException {
    LiveMap map = map("{'grid':{'rows':['.....']}}");
    edit(map, "{'op':'LINK','name':'jump','from':{'x':0,'y':0},'to':{'x':2,'y':0},'oneWay':true}");
    BufferedImage linked = image(Picture.of(map));
    assertThat(cell(linked, -0.05, 0.05)).isEqualTo(Palette.LINK);
    assertThat(cell(linked, 2.05, 0.05)).as("it cannot be entered here").isEqualTo(Palette.FLOOR);

    edit(map, "{'op':'ONE_WAY','name':'east','heading':0,'area':{'places':[{'x':4,'y':0}]}}");
    BufferedImage image = image(Picture.of(map));
    assertThat(cell(image, 4.05, 0)).as("the arrow's tip").isNotEqualTo(Palette.FLOOR);
    assertThat(cell(image, 3.95, 0)).isEqualTo(Palette.FLOOR);
  }

  @Test
  void tintsAZone() throws IOException {
    LiveMap map = map("{'grid':{'rows':['.....']}}");
    edit(map, "{'op':'ZONE','name':'bridge','capacity':1,'area':{'places':[{'x':4,'y':0}]}}");

    BufferedImage image = image(Picture.of(map));
    assertThat(cell(image, 4, 0)).isNotIn(Palette.FLOOR, Palette.CLOSED, Palette.GOAL);
    assertThat(cell(image, 3, 0)).isEqualTo(Palette.FLOOR);
  }

  @Test
  void drawsTheFloorsOfAGraphApart() {
    LiveMap map =
        map(
            "{'graph':{'nodes':[{'id':'a','x':0,'y':0,'floor':'G'},{'id':'b','x':0,'y':0,'floor':'U'}],'edges':[]}}");
    MapDrawing drawing = MapDrawing.of(map, 100);
    assertThat(drawing.pixel(Places.node("a")).getY())
        .isLessThan(drawing.pixel(Places.node("b")).getY() - 50);
    assertThat(drawing.notes()).containsExactly("floors, from top to bottom: G, U");
  }

  @Test
  void wrapsPanelsIntoEvenRows() throws IOException {
    Picture panel = Picture.of(map("{'grid':{'rows':['@']}}"));
    Path file = folder.resolve("panels.png");
    Picture.writeSideBySide(Collections.nCopies(5, panel), file);
    BufferedImage image = ImageIO.read(file.toFile());
    assertThat(image.getWidth()).isEqualTo(3 * (CELL + 2 * MARGIN));
    assertThat(image.getHeight()).isEqualTo(2 * (CELL + 2 * MARGIN));
  }

  private static LiveMap map(String json) {
    return new LiveMap(Layouts.of(EventJson.parse(json.replace('\'', '"'), MapDefinition.class)));
  }

  private static void edit(LiveMap map, String json) {
    map.edit(List.of(EventJson.parse(json.replace('\'', '"'), Edit.class)), 1);
  }

  private BufferedImage image(Picture picture) throws IOException {
    picture.write(folder.resolve("map.png"));
    return ImageIO.read(folder.resolve("map.png").toFile());
  }

  private static Color cell(BufferedImage image, double x, double y) {
    return new Color(
        image.getRGB((int) (MARGIN + (x + 0.5) * CELL), (int) (MARGIN + (y + 0.5) * CELL)));
  }

  private static int[] colours(BufferedImage image) {
    int width = image.getWidth();
    return Arrays.stream(image.getRGB(0, 0, width, image.getHeight(), null, 0, width))
        .distinct()
        .toArray();
  }
}
