package dev.wayfield.tools.web.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.formats.DeclaredProfiles;
import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptionsParser;
import dev.wayfield.tools.web.server.HttpExchanges;
import dev.wayfield.tools.web.server.QueryParameters;
import dev.wayfield.tools.web.server.Refusals;
import dev.wayfield.tools.web.server.Reply;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Request;

/**
 * {@code POST /api/maps}: reads a map from uploaded files, as {@code map load} does, and sends it.
 */
final class MapUploads {
  static final QueryParameters PARAMETERS =
      QueryParameters.of("map", "file", "id", "default-profile")
          .andMany("declare")
          .and(ReadOptionsParser.names());

  /** Each holds a thread while it arrives and is read, and its map until it has a status. */
  static final int AT_ONCE = 4;

  /** A reader needs many times a file's size, and the planners may share this heap. */
  private static final long MAX_BYTES =
      Math.min(64, Runtime.getRuntime().maxMemory() / (32 << 20)) << 20;

  private static final long MAX_CELLS = Runtime.getRuntime().maxMemory() / 128;

  /** What became of an upload. {@code notes} has what the reader ignored or assumed. */
  record Loaded(MapStatus status, String format, List<String> notes) {}

  private final ClusterGateway cluster;
  private final Semaphore permits = new Semaphore(AT_ONCE);

  MapUploads(ClusterGateway cluster) {
    this.cluster = cluster;
  }

  CompletableFuture<Reply> post(Context request) throws IOException {
    String map = HttpExchanges.text(request, "map");
    List<AgentProfile> declared =
        request.queryParams("declare").stream().map(DeclaredProfiles::parse).toList();
    if (!permits.tryAcquire()) {
      throw Refusals.busy(AT_ONCE + " other uploads");
    }
    CompletableFuture<Reply> reply = completedFuture(null);
    try {
      MapFile file = read(request);
      DeclaredProfiles.addTo(file.definition(), declared, request.queryParam("default-profile"));
      MapChange change =
          MapChange.newBuilder()
              .setMap(map)
              .setId(request.queryParam("id"))
              .setDefine(file.definition())
              .build();
      reply =
          cluster
              .change(change)
              .thenApply(
                  status -> Reply.ok(new Loaded(status, file.format().toString(), file.notes())));
      return reply;
    } finally {
      var unused = reply.whenComplete((value, failure) -> permits.release());
    }
  }

  private MapFile read(Context request) throws IOException {
    try (var files = new UploadedFiles(MAX_BYTES)) {
      try {
        ReadOptions options = options(request, files);
        receive(request, files);
        String nodesName = request.queryParam("nodes");
        Path nodes = nodesName == null ? null : files.named(nodesName);
        String name = request.queryParam("file");
        return readAlone(
            name == null ? files.mapFile(nodes) : files.named(name), options.nodes(nodes));
      } catch (MapFormatException | IOException e) {
        throw new BadRequestResponse(files.explain(String.valueOf(e.getMessage())));
      }
    }
  }

  /** One at a time, to bound the heap that readers take. */
  private synchronized MapFile readAlone(Path file, ReadOptions options) {
    try {
      return MapFiles.read(file, options);
    } catch (OutOfMemoryError e) {
      throw new ContentTooLargeResponse(
          "The server has too little memory to read this map; use `wayfield map load`.");
    }
  }

  /** All but {@code nodes}, which must name a file of the upload. */
  private static ReadOptions options(Context request, UploadedFiles files) {
    Map<String, String> given = new LinkedHashMap<>();
    for (String name : ReadOptionsParser.names()) {
      String value = request.queryParam(name);
      if (value != null && !name.equals("nodes")) {
        given.put(name, value);
      }
    }
    return ReadOptionsParser.parse(given, files.folder()).locator(files).maxCells(MAX_CELLS);
  }

  private static void receive(Context request, UploadedFiles files) throws IOException {
    HttpServletRequest upload = request.req();
    files.refuseOverLimit(upload.getContentLengthLong());
    if (!request.isMultipartFormData()) {
      files.add(requireNonNullElse(request.queryParam("file"), "upload"), upload.getInputStream());
      return;
    }
    upload.setAttribute(
        ServletContextRequest.MULTIPART_CONFIG_ELEMENT,
        new MultipartConfigElement(files.folder().toString(), MAX_BYTES, MAX_BYTES, 0));
    for (Part part : parts(upload, files)) {
      if (part.getSubmittedFileName() == null) {
        throw new BadRequestResponse(
            "The part "
                + MapSource.quote(String.valueOf(part.getName()))
                + " is not a file; options go in the address.");
      }
      try (InputStream content = part.getInputStream()) {
        files.add(part.getSubmittedFileName(), content);
      }
    }
  }

  private static Collection<Part> parts(HttpServletRequest upload, UploadedFiles files)
      throws IOException {
    try {
      return upload.getParts();
    } catch (ServletException | IllegalStateException e) {
      files.refuseOverLimit(
          Request.getContentBytesRead(ServletContextRequest.getServletContextRequest(upload)));
      throw new BadRequestResponse(
          "The body is not valid multipart/form-data: "
              + files.explain(String.valueOf(ExceptionUtils.getRootCause(e).getMessage())));
    }
  }
}
