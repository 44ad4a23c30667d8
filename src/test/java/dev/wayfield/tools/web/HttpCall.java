package dev.wayfield.tools.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;

/** One HTTP exchange with a viewer, on a bare socket so that a test can set any header. */
public record HttpCall(int status, String head, String body) {
  public static HttpCall get(Viewer viewer, String path, String... headers) throws IOException {
    return finish(begin(viewer, "GET " + path, "", headers));
  }

  /** Sends JSON, with ' for ". */
  public static HttpCall post(Viewer viewer, String path, String json, String... headers)
      throws IOException {
    return finish(begin(viewer, "POST " + path, json.replace('\'', '"'), headers));
  }

  /** Sends a request, and reads nothing. */
  public static Socket begin(Viewer viewer, String line, String body, String... headers)
      throws IOException {
    int port = viewer.address().getPort();
    var request = new StringBuilder(line + " HTTP/1.0\r\n");
    for (String usual :
        new String[] {
          "Host: localhost:" + port, "Content-Length: " + body.getBytes(UTF_8).length
        }) {
      String name = usual.substring(0, usual.indexOf(' '));
      if (Arrays.stream(headers).noneMatch(header -> header.startsWith(name))) {
        request.append(usual).append("\r\n");
      }
    }
    Arrays.stream(headers).forEach(header -> request.append(header).append("\r\n"));
    var socket = new Socket();
    socket.setSoTimeout(90_000);
    socket.setReceiveBufferSize(1 << 16);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    socket.getOutputStream().write((request + "\r\n" + body).getBytes(UTF_8));
    return socket;
  }

  public static HttpCall finish(Socket socket) throws IOException {
    try (socket) {
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new HttpCall(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    }
  }

  public JsonNode json() throws IOException {
    return new ObjectMapper().readTree(body);
  }
}
