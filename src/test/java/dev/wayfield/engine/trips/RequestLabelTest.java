package dev.wayfield.engine.trips;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.RouteRequest;
import java.util.Set;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class RequestLabelTest {
  private static final Set<String> NOT_COPIED = Set.of("agent", "id", "tag", "time", "from");

  private static final RouteRequest EVERY_FIELD =
      JsonEvents.request(
          """
          'agent':'b','map':'m','id':'i','time':1,'tag':'t','from':{'x':1,'y':2},
          'to':{'x':3,'y':4},'goal':'g','chase':'c','answer':'NEXT_STEP','follow':true,
          'cancel':true,'minMapVersion':2,'algorithm':'astar','heuristic':'zero','lookahead':3,
          'arriveWithin':4,'radius':5,'avoid':{'places':[{'x':5,'y':6}]},'via':[{'x':7,'y':8}],
          'snap':6,'partial':true,'smooth':true,'switchMargin':0.5,'tolerance':7,
          'profile':'p','fastest':true,'turnCost':8,'coordinated':true
          """);

  /** One field at a time, so that two of one type cannot change places unseen. */
  @Test
  void carriesEveryGoalAndOptionOfARequestOver() {
    for (Schema.Field field : RouteRequest.getClassSchema().getFields()) {
      RouteRequest request = blank();
      request.put(field.pos(), EVERY_FIELD.get(field.pos()));
      assertThat(request).as("EVERY_FIELD sets %s", field.name()).isNotEqualTo(blank());

      assertThat(RequestLabel.of(blank()).applyTo(request))
          .as(field.name())
          .isEqualTo(NOT_COPIED.contains(field.name()) ? blank() : request);
    }
  }

  @Test
  void putsItsNamesOnARequest() {
    assertThat(RequestLabel.of(EVERY_FIELD).applyTo(blank()))
        .isEqualTo(JsonEvents.request("'agent':'b','id':'i','tag':'t'"));
  }

  private static RouteRequest blank() {
    return JsonEvents.request("'agent':'a'");
  }
}
