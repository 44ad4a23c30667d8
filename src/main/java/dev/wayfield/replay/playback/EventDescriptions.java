package dev.wayfield.replay.playback;

import static dev.wayfield.events.internal.Descriptions.area;
import static dev.wayfield.events.internal.Descriptions.name;
import static dev.wayfield.events.internal.Descriptions.number;
import static dev.wayfield.events.internal.Descriptions.place;

import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Enlisted;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.events.internal.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Requests, queries, map changes and journal entries in plain words. */
public final class EventDescriptions {
  private static final int EDITS_SHOWN = 8;
  private static final int VIAS_SHOWN = 6;

  private EventDescriptions() {}

  public static String entry(JournalEntry entry) {
    Object body = entry.getBody();
    if (body instanceof Asked asked) {
      return name(asked.getRequest().getAgent()) + " asks for " + request(asked.getRequest());
    } else if (body instanceof Queried queried) {
      return "a query asks for " + query(queried.getQuery());
    } else if (body instanceof Moved moved) {
      return position(moved.getPosition());
    } else if (body instanceof Reported reported) {
      return report(reported);
    } else if (body instanceof Enlisted enlisted) {
      return "a trip is given up to the planner of the fleet of " + name(enlisted.getMap());
    } else if (body instanceof HandedOver handed) {
      RouteRequest request = handed.getAsked().getRequest();
      return name(request.getAgent()) + " brings into its fleet " + request(request);
    } else if (body instanceof TargetMoved moved) {
      return "the target " + position(moved.getPosition());
    } else if (body instanceof Ended ended) {
      return "a trip ends: " + ended.getReason();
    } else if (body instanceof Tick) {
      return "time passes";
    } else if (body instanceof Settings) {
      return "the settings become " + body;
    } else if (body instanceof MapChanged changed && changed.getChange() != null) {
      return change(changed.getChange(), changed.getVersion(), overlay -> null);
    }
    return "map changes are handled up to version " + ChangeAssembler.version(entry);
  }

  /** Such as {@code a trip to (3,0) on 'floor' (request 'q1'; radius 0.5)}. */
  public static String request(RouteRequest request) {
    var text = new StringBuilder(request.getFollow() ? "a trip" : "one route");
    if (request.getFrom() != null) {
      text.append(" from ").append(place(request.getFrom()));
    }
    if (request.getTo() != null) {
      text.append(" to ").append(place(request.getTo()));
    }
    if (request.getGoal() != null) {
      text.append(" to the goal ").append(name(request.getGoal()));
    }
    if (request.getChase() != null) {
      text.append(" chasing ").append(name(request.getChase()));
    }
    return text + onMap(request.getMap(), details(request));
  }

  /** Such as {@code the costs from (0,0) to the goal 'dock' on 'floor' (query 'q1'; within 5)}. */
  public static String query(Query query) {
    List<String> ends = new ArrayList<>();
    if (!query.getTargets().isEmpty()) {
      ends.add(Descriptions.places(query.getTargets(), VIAS_SHOWN));
    }
    if (!query.getGoals().isEmpty()) {
      List<String> goals = query.getGoals().stream().map(Descriptions::name).toList();
      ends.add(
          (goals.size() == 1 ? "the goal " : "the goals ")
              + Descriptions.shortened(goals, VIAS_SHOWN, ", "));
    }
    String sources =
        query.getSources().isEmpty()
            ? "nowhere"
            : Descriptions.places(query.getSources(), VIAS_SHOWN);
    String text =
        ends.isEmpty()
            ? "the reach of " + sources
            : "the costs from " + sources + " to " + String.join(" and ", ends);
    List<String> details = new ArrayList<>();
    if (query.getId() != null) {
      details.add("query " + name(query.getId()));
    }
    if (query.getProfile() != null) {
      details.add("profile " + name(query.getProfile()));
    }
    addOptions(
        query,
        Query.newBuilder().build(),
        List.of("within", "fastest", "radius", "turnCost", "snap", "minMapVersion"),
        details);
    return text + onMap(query.getMap(), details);
  }

  private static String onMap(@Nullable String map, List<String> details) {
    return (map == null ? " on no map" : " on " + name(map))
        + (details.isEmpty() ? "" : " (" + String.join("; ", details) + ")");
  }

  /**
   * Such as {@code map change 'c2' (version 2) closes (2,0) as 'spill'}.
   *
   * @param existing gives the edit behind an overlay's or goal's name, as it was before the change
   */
  public static String change(
      MapChange change, long version, Function<String, @Nullable Edit> existing) {
    List<String> actions = new ArrayList<>();
    if (change.getRemove()) {
      actions.add("removes the map " + name(change.getMap()));
    }
    if (change.getDefine() != null) {
      actions.add("defines the map " + name(change.getMap()));
    }
    change
        .getProfiles()
        .forEach(profile -> actions.add("declares the profile " + Descriptions.profile(profile)));
    change.getEdits().forEach(edit -> actions.add(edit(edit, existing)));
    String what =
        actions.isEmpty() ? "changes nothing" : Descriptions.shortened(actions, EDITS_SHOWN, ", ");
    return label(change.getId(), version) + " " + what;
  }

  public static String label(@Nullable String id, long version) {
    return "map change " + (id == null ? "" : name(id) + " ") + "(version " + version + ")";
  }

  private static String edit(Edit edit, Function<String, @Nullable Edit> existing) {
    String name = edit.getName();
    String duration =
        name == null
            ? " for good"
            : " as "
                + name(name)
                + (edit.getTtlMs() > 0 ? " for " + number(edit.getTtlMs() / 1000.0) + " s" : "")
                + Descriptions.audienceOf(edit);
    return switch (edit.getOp()) {
      case BLOCK -> "closes " + area(edit.getArea()) + duration;
      case OPEN -> "opens " + area(edit.getArea());
      case COST ->
          "puts the factor " + number(edit.getFactor()) + " on " + area(edit.getArea()) + duration;
      case GOAL -> "makes a goal of " + area(edit.getArea()) + duration;
      case ONE_WAY ->
          "makes "
              + area(edit.getArea())
              + " one-way, "
              + Descriptions.heading(edit)
              + ","
              + duration;
      case LINK ->
          "links " + Descriptions.site(edit) + " at cost " + number(edit.getCost()) + duration;
      case ZONE ->
          "lets at most "
              + Descriptions.count(edit.getCapacity(), "member")
              + " into "
              + area(edit.getArea())
              + duration;
      case SPEED -> "sets the speeds of " + Descriptions.site(edit) + duration;
      case LIFT, OTHER -> {
        Edit lifted = name == null ? null : existing.apply(name);
        yield "lifts " + name(name) + (lifted == null ? "" : " from " + Descriptions.site(lifted));
      }
    };
  }

  private static String report(Reported reported) {
    AgentPosition position = reported.getPosition();
    if (position.getGone() || !reported.getMap().equals(position.getMap())) {
      return name(position.getAgent()) + " leaves the fleet of " + name(reported.getMap());
    }
    return "the member " + position(position) + (position.getHalted() ? ", halted" : "");
  }

  private static String position(AgentPosition position) {
    String where = position.getGone() ? " is gone" : " is at " + place(position.getAt());
    return name(position.getAgent()) + where;
  }

  private static List<String> details(RouteRequest request) {
    List<String> details = new ArrayList<>();
    if (request.getId() != null) {
      details.add("request " + name(request.getId()));
    }
    if (request.getProfile() != null) {
      details.add("profile " + name(request.getProfile()));
    }
    if (!request.getVia().isEmpty()) {
      details.add("via " + Descriptions.places(request.getVia(), VIAS_SHOWN));
    }
    if (request.getAvoid() != null) {
      details.add("avoiding " + area(request.getAvoid()));
    }
    addOptions(
        request,
        RouteRequest.newBuilder().setAgent("").build(),
        List.of(
            "coordinated",
            "fastest",
            "algorithm",
            "heuristic",
            "radius",
            "turnCost",
            "snap",
            "tolerance",
            "partial",
            "smooth",
            "arriveWithin",
            "switchMargin",
            "minMapVersion"),
        details);
    return details;
  }

  /** Adds the simple values in which an event differs from a plain one, under their field names. */
  private static void addOptions(
      EventRecord event, EventRecord plain, List<String> options, List<String> details) {
    for (String option : options) {
      Object value = event.get(option);
      if (value != null && !value.equals(plain.get(option))) {
        String shown =
            value instanceof Double size ? number(size) : Descriptions.text(value.toString());
        details.add(value instanceof Boolean ? option : option + " " + shown);
      }
    }
  }
}
