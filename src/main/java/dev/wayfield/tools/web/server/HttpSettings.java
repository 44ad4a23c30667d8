package dev.wayfield.tools.web.server;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the web server listens, and whom it serves.
 *
 * @param port 0 takes a free one
 * @param token what every caller must show; needed unless {@code host} is a loopback address
 * @param allowedHosts names by which the server is reached, besides localhost and {@code host}
 * @param readOnly whether to refuse all that would write to a topic
 */
public record HttpSettings(
    String host, int port, @Nullable String token, List<String> allowedHosts, boolean readOnly) {
  public static final String LOOPBACK = "127.0.0.1";

  public HttpSettings {
    allowedHosts = List.copyOf(allowedHosts);
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException(
          "The HTTP port must be from 0 to 65535, not " + port + ".");
    }
    if (token != null && !token.matches("[\\w.~+/=-]{16,}")) {
      throw new IllegalArgumentException(
          "The HTTP token needs 16 or more letters, digits or ._~+/=- signs;"
              + " `openssl rand -hex 16` makes one.");
    }
    if (token == null && !resolve(host).isLoopbackAddress()) {
      throw new IllegalArgumentException(
          "Other machines can reach " + host + ", so it needs a token; set WAYFIELD_HTTP_TOKEN.");
    }
  }

  static InetAddress resolve(String host) {
    try {
      return InetAddress.getAllByName(host)[0];
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("The HTTP host '" + host + "' has no address.", e);
    }
  }

  /** Leaves the token out. */
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
