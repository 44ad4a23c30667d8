package dev.wayfield.cli.options;

import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of commands that serve the HTTP API and the viewer. */
public final class HttpOptions {
  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      defaultValue = "${env:WAYFIELD_HTTP_PORT}",
      converter = PortConverter.class,
      description =
          "The port of the HTTP API and the viewer; 0 takes a free one (WAYFIELD_HTTP_PORT; default 8080 for serve and"
              + " dev, else 0).")
  private @Nullable Integer port;

  @Option(
      names = "--http-host",
      paramLabel = "ADDRESS",
      defaultValue = "${env:WAYFIELD_HTTP_HOST:-" + HttpSettings.LOOPBACK + "}",
      description =
          "The address to listen on. Any but loopback needs a token (WAYFIELD_HTTP_HOST; default"
              + " 127.0.0.1).")
  private String host = HttpSettings.LOOPBACK;

  @Option(
      names = "--http-token",
      paramLabel = "TOKEN",
      defaultValue = "${env:WAYFIELD_HTTP_TOKEN}",
      description = "What callers must show. WAYFIELD_HTTP_TOKEN keeps it out of process lists.")
  private @Nullable String token;

  @Option(
      names = "--http-allow-host",
      paramLabel = "NAME",
      split = ",",
      defaultValue = "${env:WAYFIELD_HTTP_ALLOW_HOST}",
      description =
          "Names by which the server is reached, a comma list (WAYFIELD_HTTP_ALLOW_HOST).")
  private @Nullable List<String> allowedHosts;

  @Option(
      names = "--read-only",
      defaultValue = "${env:WAYFIELD_READ_ONLY:-false}",
      description = "The HTTP API and the viewer send nothing to the topics (WAYFIELD_READ_ONLY).")
  private boolean readOnly;

  public HttpSettings settings(int defaultPort) {
    return new HttpSettings(
        host,
        Objects.requireNonNullElse(port, defaultPort),
        token == null || token.isEmpty() ? null : token,
        Objects.requireNonNullElse(allowedHosts, List.of()),
        readOnly);
  }

  /** Prints where the viewer listens. The token itself is never printed. */
  public static void printAddress(Viewer viewer, HttpSettings settings, PrintWriter out) {
    String hint = settings.token() == null ? "" : "  (add ?token=YOUR_TOKEN)";
    out.println("Viewer    " + viewer.address() + hint);
  }
}
