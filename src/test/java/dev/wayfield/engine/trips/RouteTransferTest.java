package dev.wayfield.engine.trips;

import static dev.wayfield.engine.JsonEvents.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RouteTransferTest {
  private final List<FullPath> paths = new ArrayList<>();
  private final LocalRun run =
      new LocalRun(
          event -> {
            if (event instanceof FullPath path) {
              paths.add(path);
            }
          });

  /** Each old cell's centre is a new cell's, but two that were neighbours are so no longer. */
  @Test
  void aTripGetsANewPathWhenItsGridIsReplacedByAFinerOne() {
    run.accept(floor(3));
    run.accept(
        JsonEvents.request(
            "'agent':'a','map':'m','follow':true,'from':{'x':1.5,'y':1.5},'to':{'x':7.5,'y':1.5}"));
    run.accept(floor(1));

    assertThat(paths).map(FullPath::getStatus).containsExactly(Status.OK, Status.OK);
    assertThat(paths.get(0).getPath()).hasSize(3);
    assertThat(paths.get(1).getPath()).hasSize(7).startsWith(at(1.5, 1.5)).endsWith(at(7.5, 1.5));
  }

  /** Open ground, 9 by 9. */
  private static MapChange floor(int resolution) {
    int side = 9 / resolution;
    return JsonEvents.change(
        "'map':'m','define':{'grid':{'rows':%s,'frame':{'originX':0,'originY':0,'resolution':%d}}}",
        Collections.nCopies(side, "'" + ".".repeat(side) + "'"), resolution);
  }
}
