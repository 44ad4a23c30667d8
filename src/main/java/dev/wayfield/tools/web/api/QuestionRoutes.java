package dev.wayfield.tools.web.api;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.formats.GeoJsonReachWriter;
import dev.wayfield.formats.GeoJsonRouteWriter;
import dev.wayfield.tools.web.server.QueryParameters;
import dev.wayfield.tools.web.server.Reply;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.QuotedQualityCSV;

/**
 * {@code POST /api/routes} and {@code POST /api/queries}: asks once, and replies with the answer.
 */
final class QuestionRoutes {
  static final QueryParameters PARAMETERS = QueryParameters.of("format");

  private static final String GEOJSON = "application/geo+json";

  private interface GeoJsonWriter<T> {
    void write(T answer, Writer out) throws IOException;
  }

  private final ClusterGateway cluster;

  QuestionRoutes(ClusterGateway cluster) {
    this.cluster = cluster;
  }

  CompletableFuture<Reply> route(Context request, String body) {
    boolean geoJson = wantsGeoJson(request);
    RouteRequest asked = EventJson.parse(body, RouteRequest.class);
    if (asked.getFollow() || asked.getCancel()) {
      throw new BadRequestResponse("This answers once; send trips and cancels to /api/events.");
    }
    return cluster
        .route(asked)
        .thenApply(path -> geoJson ? asGeoJson(path, GeoJsonRouteWriter::write) : Reply.ok(path));
  }

  CompletableFuture<Reply> query(Context request, String body) {
    boolean geoJson = wantsGeoJson(request);
    Query asked = EventJson.parse(body, Query.class);
    if (geoJson && !(asked.getTargets().isEmpty() && asked.getGoals().isEmpty())) {
      throw new BadRequestResponse(
          "A matrix has no GeoJSON form; only a query with no targets and no goals has.");
    }
    return cluster
        .query(asked)
        .thenApply(
            answer -> geoJson ? asGeoJson(answer, GeoJsonReachWriter::write) : Reply.ok(answer));
  }

  private static boolean wantsGeoJson(Context request) {
    String format = request.queryParam("format");
    if (format == null) {
      var accepted = new QuotedQualityCSV();
      accepted.addValue(requireNonNullElse(request.header(Header.ACCEPT), ""));
      return accepted.getValues().stream()
          .filter(type -> type.equalsIgnoreCase(GEOJSON) || type.equalsIgnoreCase(ContentType.JSON))
          .findFirst()
          .filter(GEOJSON::equalsIgnoreCase)
          .isPresent();
    }
    return switch (format) {
      case "json" -> false;
      case "geojson" -> true;
      default -> throw new BadRequestResponse("The parameter 'format' must be json or geojson.");
    };
  }

  private static <T> Reply asGeoJson(T answer, GeoJsonWriter<T> writer) {
    return new Reply(
        HttpStatus.OK.getCode(),
        GEOJSON,
        () -> {
          var text = new StringWriter();
          writer.write(answer, text);
          return text.toString();
        });
  }
}
