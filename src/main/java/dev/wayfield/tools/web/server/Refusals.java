package dev.wayfield.tools.web.server;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.wayfield.map.MapException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.InternalServerErrorResponse;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns every failure into a status and {@code {"error": "why"}}. */
public final class Refusals {
  private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);

  private Refusals() {}

  public static void addTo(RoutesConfig routes) {
    // Javalin has a handler of its own for these, which a wider one would not replace.
    routes.exception(HttpResponseException.class, Refusals::refuse);
    routes.exception(Exception.class, Refusals::refuse);
  }

  /** What to tell the caller. A failure that is the server's own goes to the log instead. */
  public static HttpResponseException of(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return of(failure.getCause());
    }
    if (failure instanceof HttpResponseException refusal) {
      return refusal;
    }
    String reason = String.valueOf(failure.getMessage());
    if (failure instanceof IllegalArgumentException
        || failure instanceof MapException
        || failure instanceof IOException) {
      return new BadRequestResponse(reason);
    }
    if (failure instanceof KafkaException) {
      return new ServiceUnavailableResponse(reason);
    }
    LOG.error("The web server failed to serve a request", failure);
    return new InternalServerErrorResponse("The server failed; its log says why.");
  }

  /** For a caller that would succeed a moment later. */
  public static HttpResponseException busy(String limit) {
    return new ServiceUnavailableResponse("The server is busy with " + limit + "; try again.");
  }

  public static HttpResponseException stopping() {
    return new ServiceUnavailableResponse("The server is stopping.");
  }

  public static String json(HttpResponseException refusal) {
    return JsonNodeFactory.instance.objectNode().put("error", refusal.getMessage()).toString();
  }

  static Map<String, String> headers(int status) {
    return status == HttpStatus.SERVICE_UNAVAILABLE.getCode()
        ? Map.of(Header.RETRY_AFTER, "1")
        : Map.of();
  }

  private static void refuse(Exception failure, Context request) {
    HttpResponseException refusal = of(failure);
    if (!request.res().isCommitted()) {
      headers(refusal.getStatus()).forEach(request::header);
      request
          .status(refusal.getStatus())
          .contentType(ContentType.APPLICATION_JSON)
          .result(json(refusal));
    }
  }
}
