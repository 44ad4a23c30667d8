package dev.wayfield.tools.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** The one address that embedded servers listen on. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private Loopback() {}

  static InetSocketAddress address(int port, String server) {
    if (port < 0 || port > 65_535) {
      throw new StartException(
          "The " + server + " needs a port from 0 to 65535, not " + port + ".", null);
    }
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  /** Holds the port, or for 0 any free one, until the socket is closed. */
  static ServerSocket reserve(int port, String server) {
    try {
      return new ServerSocket(port, 1, address(port, server).getAddress());
    } catch (IOException e) {
      throw cannotListen(port, server, e);
    }
  }

  static StartException cannotListen(int port, String server, IOException cause) {
    return new StartException(
        "The %s cannot listen on port %d (%s); free that port or choose another."
            .formatted(server, port, cause.getMessage()),
        cause);
  }
}
