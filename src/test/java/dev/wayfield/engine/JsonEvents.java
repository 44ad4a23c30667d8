package dev.wayfield.engine;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;

/** Events for tests, from the fields of their JSON form with single quotes. */
public final class JsonEvents {
  /** A ring of cells. From 0,0 to 3,0 costs 3, or 7 with 2,0 closed. */
  public static final String RING = "'define':{'grid':{'rows':['....','.@@.','....']}}";

  private JsonEvents() {}

  public static MapChange change(String fields, Object... values) {
    return (MapChange) EventJson.parse(json("map-change", fields, values));
  }

  public static RouteRequest request(String fields, Object... values) {
    return (RouteRequest) EventJson.parse(json("request", fields, values));
  }

  public static Query query(String fields, Object... values) {
    return (Query) EventJson.parse(json("query", fields, values));
  }

  public static AgentPosition position(String agent, String map, double x, double y, Long time) {
    return Positions.of(agent, map, at(x, y), time, false);
  }

  public static AgentPosition gone(String agent, Long time) {
    return Positions.of(agent, null, null, time, true);
  }

  public static Place at(double x, double y) {
    return Places.at(x, y);
  }

  /** The edits that close the cell 2,0 under a name. */
  public static String closure(String name, long ttlMs) {
    return "'edits':[{'op':'BLOCK','name':'%s','ttlMs':%d,'area':{'places':[{'x':2,'y':0}]}}]"
        .formatted(name, ttlMs);
  }

  private static String json(String type, String fields, Object[] values) {
    return ("{'type':'" + type + "'," + fields.formatted(values) + "}").replace('\'', '"');
  }
}
