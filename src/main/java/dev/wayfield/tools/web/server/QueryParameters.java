package dev.wayfield.tools.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.text.Spelling;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.net.URLDecoder;
import java.util.List;
import java.util.stream.Stream;

/** The parameters that a route takes in its address. Any other is refused, never ignored. */
public final class QueryParameters {
  public static final QueryParameters NONE = of();

  private final List<String> names;
  private final List<String> repeatable;

  private QueryParameters(List<String> names, List<String> repeatable) {
    this.names = names;
    this.repeatable = repeatable;
  }

  public static QueryParameters of(String... names) {
    return new QueryParameters(List.of(names), List.of());
  }

  /** Adds some that may be given once. */
  public QueryParameters and(List<String> more) {
    return new QueryParameters(join(names, more), repeatable);
  }

  /** Adds some that may be given many times. */
  public QueryParameters andMany(String... more) {
    return new QueryParameters(join(names, List.of(more)), join(repeatable, List.of(more)));
  }

  /** Runs the handler only for a request whose parameters are among these. */
  public Handler guard(Handler handler) {
    return request -> {
      check(request);
      handler.handle(request);
    };
  }

  private void check(Context request) {
    // Javalin drops a parameter that it cannot decode.
    try {
      var unused = URLDecoder.decode(requireNonNullElse(request.queryString(), ""), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new BadRequestResponse("The address has a '%' that starts no escape; write it as %25.");
    }
    request
        .queryParamMap()
        .forEach(
            (name, values) -> {
              boolean strayAmpersand = name.isEmpty() && values.stream().allMatch(String::isEmpty);
              if (!strayAmpersand && !names.contains(name)) {
                throw new BadRequestResponse(
                    "Unknown parameter '%s'; this route takes %s."
                        .formatted(
                            Spelling.excerpt(name),
                            names.isEmpty() ? "none" : String.join(", ", names)));
              }
              if (!strayAmpersand && values.size() > 1 && !repeatable.contains(name)) {
                throw new BadRequestResponse(
                    "The parameter '" + name + "' is given more than once.");
              }
            });
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
