package dev.wayfield.tools.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** The form that a browser gets in place of the viewer, until it has given the token. */
final class LockedPage {
  private static final String FILE = "/dev/wayfield/tools/web/server/locked.html";
  private static final String CONTENT_POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

  private LockedPage() {}

  static void send(Context request, boolean afterWrongToken) {
    String page;
    try {
      page = IOUtils.resourceToString(FILE, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    request.header(Header.CONTENT_SECURITY_POLICY, CONTENT_POLICY);
    request.status(HttpStatus.UNAUTHORIZED);
    request.html(afterWrongToken ? page.replace(" hidden>", ">") : page);
    request.skipRemainingHandlers();
  }
}
