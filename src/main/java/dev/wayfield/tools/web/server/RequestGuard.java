package dev.wayfield.tools.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the host, the origin and the token of a request. It runs before every route and file. */
public final class RequestGuard {
  private static final Pattern IP_LITERAL =
      Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");
  private static final String CONTENT_POLICY =
      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final @Nullable String token;
  private final Set<String> allowedHosts;
  private final Set<String> ownNames;

  public RequestGuard(HttpSettings settings) {
    token = settings.token();
    allowedHosts =
        settings.allowedHosts().stream().map(RequestGuard::hostOf).collect(Collectors.toSet());
    ownNames =
        Stream.concat(allowedHosts.stream(), Stream.of("localhost", hostOf(settings.host())))
            .collect(Collectors.toSet());
  }

  public void check(Context request) {
    request.header(Header.CONTENT_SECURITY_POLICY, CONTENT_POLICY);
    request.header(Header.X_CONTENT_TYPE_OPTIONS, "nosniff");
    request.header(Header.REFERRER_POLICY, "same-origin");
    // Health probes may use any host name and have no token. They learn only yes or no.
    if (request.path().equals(MonitorServer.LIVE_PATH)
        || request.path().equals(MonitorServer.READY_PATH)) {
      return;
    }
    String authority = Objects.requireNonNullElse(request.host(), "");
    checkHost(hostOf(authority));
    checkOrigin(request, authority);
    if (token != null) {
      checkToken(request, token);
    }
  }

  /**
   * Stops DNS rebinding: a page can point its own name at this machine, but its host is never an IP
   * address.
   */
  private void checkHost(String host) {
    if (!ownNames.contains(host) && !IP_LITERAL.matcher(host).matches()) {
      throw new ForbiddenResponse(
          "This server does not answer to '" + host + "'; add it with --http-allow-host.");
    }
  }

  private void checkOrigin(Context request, String authority) {
    String origin = request.header(Header.ORIGIN);
    boolean foreign =
        origin != null
            && !origin.equalsIgnoreCase("http://" + authority)
            && !origin.equalsIgnoreCase("https://" + authority)
            && !allowedHosts.contains(hostOf(origin));
    // Another site's image or link sends no Origin, and could still make the server work.
    String site = Objects.requireNonNullElse(request.header("Sec-Fetch-Site"), "");
    if (foreign || (site.endsWith("-site") && request.path().startsWith("/api/"))) {
      throw new ForbiddenResponse("Pages of another origin may not call this server.");
    }
  }

  private static void checkToken(Context request, String token) {
    // Cookies ignore ports, so each server on a machine needs a name of its own.
    String cookie = "wayfield-token-" + request.req().getLocalPort();
    boolean page = request.method().equals(HandlerType.GET) && request.path().equals("/");
    // A plus sign that is pasted into an address arrives as a space.
    String inAddress =
        Objects.requireNonNullElse(request.queryParam("token"), "").replace(' ', '+');
    if (page && same(token, inAddress)) {
      request.cookie(new Cookie(cookie, token, "/", -1, false, true, null, SameSite.LAX));
      request.redirect("./", HttpStatus.SEE_OTHER);
      request.skipRemainingHandlers();
    } else if (!same(token, request.cookie(cookie))
        && !same("Bearer " + token, request.header(Header.AUTHORIZATION))) {
      request.header(Header.WWW_AUTHENTICATE, "Bearer");
      if (page && String.valueOf(request.header(Header.ACCEPT)).contains("text/html")) {
        LockedPage.send(request, !inAddress.isEmpty());
        return;
      }
      throw new UnauthorizedResponse(
          "This server needs its token: open /?token=TOKEN, or send 'Authorization: Bearer TOKEN'.");
    }
  }

  private static boolean same(String expected, @Nullable String given) {
    return given != null && MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  /** The bare host of an authority or an origin. */
  private static String hostOf(String authority) {
    return authority.toLowerCase(Locale.ROOT).replaceAll("^https?://|:\\d*$", "");
  }
}
