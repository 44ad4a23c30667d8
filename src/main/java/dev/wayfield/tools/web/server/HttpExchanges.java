package dev.wayfield.tools.web.server;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.formats.text.TextFiles;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads requests and writes replies, with bounded memory. */
public final class HttpExchanges {
  public static final int MAX_BODY_BYTES = 4 << 20;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Returns the reply, which is then written as JSON. */
  public interface Route {
    @Nullable Object reply(Context request) throws Exception;
  }

  private HttpExchanges() {}

  /**
   * Serves a route if a permit is free. A caller holds its permit until it has read the reply,
   * which bounds the memory and the threads that stalled callers can take.
   */
  public static Handler limited(Semaphore permits, Route route) {
    return request -> {
      if (!permits.tryAcquire(100, TimeUnit.MILLISECONDS)) {
        throw Refusals.busy("other callers");
      }
      try {
        Object reply = route.reply(request);
        request.contentType(ContentType.APPLICATION_JSON).header(Header.CACHE_CONTROL, "no-store");
        JSON.writeValue(request.res().getOutputStream(), reply);
      } finally {
        permits.release();
      }
    };
  }

  public static String body(Context request) throws IOException {
    refuseOverLimit(request.req().getContentLengthLong());
    byte[] bytes = request.req().getInputStream().readNBytes(MAX_BODY_BYTES + 1);
    refuseOverLimit(bytes.length);
    return decode(bytes);
  }

  /** Unpacks a body if it is compressed. */
  static String decode(byte[] bytes) {
    var text = new StringWriter();
    try (Reader reader = TextFiles.open(new ByteArrayInputStream(bytes))) {
      refuseOverLimit(IOUtils.copyLarge(reader, text, 0, MAX_BODY_BYTES + 1));
    } catch (IOException e) {
      throw new BadRequestResponse("The body cannot be unpacked or decoded: " + e.getMessage());
    }
    // Bytes that are replaced could make two names equal.
    if (text.getBuffer().indexOf("\uFFFD") >= 0) {
      throw new BadRequestResponse("The body is not UTF-8.");
    }
    return text.toString();
  }

  static void refuseOverLimit(long length) {
    if (length > MAX_BODY_BYTES) {
      throw new ContentTooLargeResponse(
          "The body is over 4 MiB; split a batch, or send a map as a file to /api/maps.");
    }
  }

  public static String text(Context request, String name) {
    String value = request.queryParam(name);
    if (value == null) {
      throw new BadRequestResponse("The parameter '" + name + "' is missing.");
    }
    return value;
  }

  public static @Nullable Double number(Context request, String name) {
    String value = request.queryParam(name);
    if (value == null) {
      return null;
    }
    double number = NumberUtils.toDouble(value, Double.NaN);
    if (!Double.isFinite(number)) {
      throw new BadRequestResponse("The parameter '" + name + "' must be a number.");
    }
    return number;
  }
}
