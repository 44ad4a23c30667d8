package dev.wayfield.formats;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.file.PathUtils;

/** A small map in each format, and in each kind of compression. */
public final class MapSamples {
  private static final List<String> KEPT =
      List.of(
          "yard.map",
          "rows.txt",
          "costs.csv",
          "lab.pgm",
          "lab.yaml",
          "level.tmx",
          "level.json",
          "depot-edges.csv",
          "ring.gr",
          "streets.geojson",
          "nav2.geojson",
          "plant.lif.json",
          "office.nav.yaml",
          "plant.opentcs.xml",
          "streets.graphml",
          "town.osm",
          "hall.geojson",
          "ramp.obj",
          "square.mesh");

  private MapSamples() {}

  /** Writes them, with the files that belong to them, and returns those that are maps. */
  public static List<Path> writeTo(Path folder) throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/resources/maps"), folder);
    List<Path> maps = new ArrayList<>(KEPT.stream().map(folder::resolve).toList());
    maps.add(Files.write(folder.resolve("town.osm.pbf"), OpenStreetMapTest.pbf()));
    maps.add(Files.writeString(folder.resolve("own.json"), "{\"grid\":{\"rows\":[\"..@\"]}}"));
    maps.add(Files.copy(Path.of("examples/game/tiles.png"), folder.resolve("picture.png")));
    for (String codec : List.of("gz", "bzip2")) {
      byte[] packed = pack(codec, Files.readAllBytes(folder.resolve("yard.map")));
      maps.add(Files.write(folder.resolve("yard.map." + codec), packed));
    }
    String tiles =
        Base64.getEncoder().encodeToString(pack("zstd", new byte[] {0, 0, 0, 0, 1, 0, 0, 0}));
    maps.add(
        Files.writeString(
            folder.resolve("zstd.tmx"),
            """
        <map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
          <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1"/>
          <layer name="walls" width="2" height="1">
            <data encoding="base64" compression="zstd">%s</data>
          </layer>
        </map>
        """
                .formatted(tiles)));
    return maps;
  }

  private static byte[] pack(String codec, byte[] content) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(codec, packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }
}
