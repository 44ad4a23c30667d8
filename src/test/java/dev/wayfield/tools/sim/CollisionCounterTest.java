package dev.wayfield.tools.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.Layouts;
import java.util.List;
import org.junit.jupiter.api.Test;

class CollisionCounterTest {
  @Test
  void countsEnteringACellWhereAnotherStandsButNotFollowing() {
    var counter = new CollisionCounter(layout("{'grid':{'rows':['....']}}"));
    List.of(0.0, 1.0).forEach(x -> counter.move("r" + x, Places.at(x, 0.0), Places.at(x, 0.0)));
    counter.move("r1", Places.at(2.0, 0.0), Places.at(2.0, 0.0));
    counter.move("r0", Places.at(1.0, 0.0), Places.at(1.0, 0.0));
    assertThat(counter.collisions()).hasValue(0);

    counter.move("r0", Places.at(2.0, 0.0), Places.at(2.0, 0.0));
    counter.move("r0", Places.at(2.0, 0.0), Places.at(2.0, 0.0));
    assertThat(counter.collisions()).hasValue(1);
  }

  @Test
  void countsAMeetingOnAnEdge() {
    Layout lane =
        layout(
            "{'graph':{'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':9,'y':0}],'edges':[{'from':'a','to':'b'}]}}");
    var counter = new CollisionCounter(lane);
    Place a = lane.place(0);
    Place b = lane.place(1);
    counter.move("east", a, a);
    counter.move("west", b, b);
    counter.move("east", Place.newBuilder(a).setX(3.0).build(), b);
    assertThat(counter.collisions()).hasValue(0);

    counter.move("west", Place.newBuilder(b).setX(6.0).build(), a);
    assertThat(counter.collisions()).hasValue(1);
  }

  private static Layout layout(String json) {
    return Layouts.of(EventJson.parse(json.replace('\'', '"'), MapDefinition.class));
  }
}
