package dev.wayfield.engine.intake;

import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.gone;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import java.util.Collections;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InputValidatorTest {
  @Test
  void letsSensiblePositionsPass() {
    assertThat(fault(position("a", "m", -5, 1e9, 61_000L))).isNull();
    assertThat(fault(Positions.of("a", "m", Places.node("n"), 0L, false))).isNull();
    assertThat(fault(gone("a", 0L))).isNull();
  }

  @Test
  void namesWhatIsWrongWithAPosition() {
    assertThat(fault(position("", "m", 0, 0, 0L))).contains("names no agent");
    assertThat(fault(position("a".repeat(1001), "m", 0, 0, 0L))).contains("the limit is 1000");
    assertThat(fault(position("a", "m".repeat(1001), 0, 0, 0L))).contains("the limit is 1000");
    assertThat(fault(position("a", null, 0, 0, 0L))).contains("names no map");
    assertThat(fault(position("a", "m", Double.NaN, 0, 0L))).contains("not a finite number");
    assertThat(fault(position("a", "m", 0, 0, 61_001L))).contains("over a minute ahead");
    assertThat(fault(Positions.of("a", "m", null, 0L, false))).contains("no place");
    assertThat(fault(Positions.of("a", "m", Places.at(1.0, null), 0L, false))).contains("no place");
  }

  @Test
  void leavesSenselessRequestsToThePlanner() {
    assertThat(
            InputValidator.fault(
                request("'agent':'a','tag':'%s'", "t".repeat(5000)), Limits.DEFAULTS))
        .isEmpty();
  }

  @Test
  void stopsRequestsThatNoEntryCouldHold() {
    RouteRequest manyPlaces = request("'agent':'a'");
    manyPlaces.setVia(Collections.nCopies(50_000, at(1, 1)));

    assertThat(InputValidator.fault(manyPlaces, Limits.DEFAULTS).orElseThrow())
        .contains("the limit is 800000");
  }

  @ParameterizedTest
  @MethodSource("textFields")
  void countsEveryTextOfARequestTowardItsSize(String field) {
    RouteRequest request = request("'agent':'a'");
    request.put(field, "x".repeat(900_000));

    assertThat(InputValidator.fault(request, Limits.DEFAULTS)).isPresent();
  }

  static Stream<String> textFields() {
    return RouteRequest.getClassSchema().getFields().stream()
        .filter(field -> field.schema().isUnion() && field.schema().getIndexNamed("string") != null)
        .map(Schema.Field::name);
  }

  private static String fault(AgentPosition position) {
    return InputValidator.fault(position, 1_000, Limits.DEFAULTS).orElse(null);
  }
}
