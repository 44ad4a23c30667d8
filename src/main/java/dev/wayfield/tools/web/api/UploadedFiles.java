package dev.wayfield.tools.web.api;

import static java.util.Objects.requireNonNull;

import dev.wayfield.formats.source.FileLocator;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.TextFiles;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files of one upload, in a temporary folder. Whatever path a file names, {@link #locate} gives
 * one in that folder, so an upload cannot make a reader open, or learn of, any other.
 */
final class UploadedFiles implements FileLocator, AutoCloseable {
  static final int MAX_FILES = 256;

  /** Files that other files name. An image is a map only when it comes alone. */
  private static final Pattern COMPANION =
      Pattern.compile(
          "(?i)(.*\\.(pgm|pbm|ppm|png|bmp|gif|jpe?g|tiff?|tsx|tsj|tx|tj|tiled-project|co|mtl)|.*nodes?\\.[ct]sv)(\\.gz|\\.bz2)?");

  private final Path folder =
      Files.createTempDirectory("wayfield-upload-").toAbsolutePath().normalize();
  private final long maxBytes;
  private final List<Path> files = new ArrayList<>();

  /** For each file that was found by its name alone, where the map has it. */
  private final Map<Path, Path> standIns = new HashMap<>();

  private final Set<String> missing = new HashSet<>();

  private long storedBytes;
  private long unpackedBytes;

  /** The limit is for all files together, both as they are sent and unpacked. */
  UploadedFiles(long maxBytes) throws IOException {
    this.maxBytes = maxBytes;
  }

  Path folder() {
    return folder;
  }

  /** Stores a file under its name, which may have folders in it. */
  void add(String name, InputStream content) throws IOException {
    Path file = pathOf(name);
    if (files.stream().anyMatch(other -> other.startsWith(file) || file.startsWith(other))) {
      throw new BadRequestResponse(
          "The upload has " + MapSource.quote(name) + " twice; give each file's folder too.");
    }
    if (files.size() == MAX_FILES) {
      throw new ContentTooLargeResponse("An upload may have " + MAX_FILES + " files.");
    }
    files.add(file);
    Files.createDirectories(requireNonNull(file.getParent()));
    try (OutputStream out = Files.newOutputStream(file)) {
      storedBytes += IOUtils.copyLarge(content, out, 0, maxBytes - storedBytes + 1);
    }
    refuseOverLimit(storedBytes);
    try (InputStream unpacked = TextFiles.bytes(file)) {
      unpackedBytes += IOUtils.skip(unpacked, maxBytes - unpackedBytes + 1);
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
    refuseOverLimit(unpackedBytes);
  }

  void refuseOverLimit(long bytes) {
    if (bytes > maxBytes) {
      throw new ContentTooLargeResponse(
          "The files are over " + (maxBytes >> 20) + " MiB, unpacked; use `wayfield map load`.");
    }
  }

  /** The file that was uploaded under this name. */
  Path named(String name) {
    Path file = pathOf(name);
    if (!files.contains(file)) {
      throw new BadRequestResponse("The upload has no file " + MapSource.quote(name) + ".");
    }
    return file;
  }

  /** The map itself, where that is plain from the files' names. {@code nodes} is not it. */
  Path mapFile(@Nullable Path nodes) {
    List<Path> maps =
        files.size() == 1
            ? files
            : files.stream()
                .filter(file -> !file.equals(nodes) && !COMPANION.matcher(nameOf(file)).matches())
                .toList();
    if (maps.size() != 1) {
      throw new BadRequestResponse(
          files.isEmpty()
              ? "The upload has no file."
              : "Say which of the files is the map, with the parameter 'file'.");
    }
    return maps.get(0);
  }

  /** A browser and curl send no folders, so a path that leads to no file goes by its last part. */
  @Override
  public Path locate(Path referrer, String path) {
    Path meant = standIns.getOrDefault(referrer, referrer).resolveSibling(path).normalize();
    List<Path> found =
        files.contains(meant)
            ? List.of(meant)
            : files.stream().filter(file -> nameOf(file).equals(nameOf(meant))).toList();
    if (found.isEmpty()) {
      missing.add(nameOf(meant));
      return meant.startsWith(folder) ? meant : folder.resolve(nameOf(meant));
    }
    Path file = found.get(0);
    if (found.size() > 1 || !standIns.computeIfAbsent(file, unused -> meant).equals(meant)) {
      throw new BadRequestResponse(
          "The map or the upload has several files called "
              + MapSource.quote(nameOf(meant))
              + "; send each with its folder in its name.");
    }
    return file;
  }

  @Override
  public List<Path> filesIn(Path other) {
    return files.stream().filter(file -> other.equals(file.getParent())).toList();
  }

  /** Fits a reader's message to an upload. It must not name the server's folder. */
  String explain(String message) {
    boolean aboutMissingFile = missing.stream().anyMatch(message::contains);
    return message.replace(folder + File.separator, "").replace(folder.toString(), "the upload")
        + (aboutMissingFile ? ". Send all files of the map in one upload." : "");
  }

  private Path pathOf(String name) {
    try {
      Path file = folder.resolve(name.replace('\\', '/')).normalize();
      if (file.startsWith(folder) && !file.equals(folder)) {
        return file;
      }
    } catch (InvalidPathException e) {
      // It is refused below, like any other name that leads out of the folder.
    }
    throw new BadRequestResponse(
        "A file cannot be called "
            + MapSource.quote(name)
            + "; give a relative path with no '..' in it.");
  }

  private static String nameOf(Path file) {
    return Objects.toString(file.getFileName(), "");
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }
}
