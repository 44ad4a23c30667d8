package dev.wayfield.engine.maps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.edit.MapViews;
import java.util.List;
import org.junit.jupiter.api.Test;

class DefinedAreasTest {
  /** A snapshot is such a description, so a mirror that starts from one must get the same map. */
  @Test
  void aDescriptionKeepsLiftedGoalsLiftedAndOverlaysOnTheirAreas() {
    MapDefinition definition =
        json(
            """
        {'grid': {'rows': ['...']}, 'areas': [
          {'name': 'dock', 'goal': true, 'area': {'places': [{'x': 0, 'y': 0}]}},
          {'name': 'exit', 'goal': true, 'area': {'places': [{'x': 2, 'y': 0}]}},
          {'name': 'door', 'area': {'places': [{'x': 1, 'y': 0}]}}]}""",
            MapDefinition.class);
    MapViews map = MapViews.of(definition);
    edit(
        map,
        List.of(
            json("{'op': 'LIFT', 'name': 'dock'}", Edit.class),
            json("{'op': 'BLOCK', 'name': 'shut', 'area': {'name': 'door'}}", Edit.class)));

    MapViews copy = MapViews.of(definition);
    edit(copy, MapEdits.of(map));

    assertThat(copy.named()).containsOnlyKeys("exit", "shut");
    assertThat(copy.named().get("shut").edit()).isEqualTo(map.named().get("shut").edit());
  }

  private static void edit(MapViews map, List<Edit> edits) {
    map.edit(List.of(), edits, 1, ChangeInspector.NONE);
  }

  private static <T extends EventRecord> T json(String text, Class<T> type) {
    return EventJson.parse(text.replace('\'', '"'), type);
  }
}
