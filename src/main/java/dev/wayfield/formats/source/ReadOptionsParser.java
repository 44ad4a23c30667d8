package dev.wayfield.formats.source;

import dev.wayfield.events.Moves;
import dev.wayfield.formats.source.ReadOptions.DecimalMark;
import dev.wayfield.formats.source.ReadOptions.Profile;
import dev.wayfield.formats.source.ReadOptions.UpAxis;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Makes {@link ReadOptions} from texts, named as the command line's flags are. */
public final class ReadOptionsParser {
  private enum Coordinates {
    GEOGRAPHIC,
    PLANAR
  }

  private static final Map<String, BiConsumer<ReadOptions, Value>> SETTERS = setters();

  private ReadOptionsParser() {}

  private static Map<String, BiConsumer<ReadOptions, Value>> setters() {
    Map<String, BiConsumer<ReadOptions, Value>> byName = new LinkedHashMap<>();
    byName.put("map-format", (to, value) -> to.format(value.choice(MapFormat.values())));
    byName.put(
        "moves",
        (to, value) -> to.moves(value.choice(Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR)));
    byName.put("wall-value", (to, value) -> to.wallValue(value.number()));
    byName.put("wall-layer", (to, value) -> to.wallLayer(value.text));
    byName.put("unknown-open", (to, value) -> to.unknownOpen(value.flag()));
    byName.put("nodes", (to, value) -> to.nodes(value.folder.resolve(value.text)));
    byName.put("columns", (to, value) -> to.columns(value.text));
    byName.put("one-way", (to, value) -> to.oneWay(value.flag()));
    byName.put(
        "coordinates",
        (to, value) -> to.geographic(value.choice(Coordinates.values()) == Coordinates.GEOGRAPHIC));
    byName.put("decimal-mark", (to, value) -> to.decimalMark(value.choice(DecimalMark.values())));
    byName.put("profile", ReadOptionsParser::setProfiles);
    byName.put("vehicle", (to, value) -> to.vehicle(value.text));
    byName.put("vehicle-height", (to, value) -> to.vehicleHeight(value.number()));
    byName.put("up", (to, value) -> to.up(value.choice(UpAxis.values())));
    byName.put("max-polygon-size", (to, value) -> to.maxPolygonSize(value.size()));
    return byName;
  }

  /** The names of all options. */
  public static List<String> names() {
    return List.copyOf(SETTERS.keySet());
  }

  /**
   * Parses options such as {@code wall-layer=Rocks}.
   *
   * @param folder what the paths among them are relative to
   * @throws IllegalArgumentException if one is unknown or has a wrong value
   */
  public static ReadOptions parse(Map<String, String> named, Path folder) {
    var options = new ReadOptions();
    named.forEach(
        (name, text) -> {
          BiConsumer<ReadOptions, Value> setter = SETTERS.get(name);
          if (setter == null) {
            throw new IllegalArgumentException(
                "options has no '"
                    + name
                    + "'; choose from "
                    + String.join(", ", SETTERS.keySet()));
          }
          setter.accept(options, new Value("--" + name, text, folder));
        });
    return options;
  }

  private static void setProfiles(ReadOptions options, Value list) {
    List<Profile> profiles =
        Arrays.stream(list.text.split(",", -1))
            .map(name -> new Value(list.option, name.strip(), list.folder).choice(Profile.values()))
            .toList();
    try {
      options.profiles(profiles);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(list.option + " " + e.getMessage(), e);
    }
  }

  private record Value(String option, String text, Path folder) {
    @SafeVarargs
    final <E extends Enum<E>> E choice(E... choices) {
      List<String> names = Arrays.stream(choices).map(choice -> spelling(choice.name())).toList();
      int index = names.indexOf(spelling(text));
      if (index < 0) {
        throw wrong("one of " + String.join(", ", names));
      }
      return choices[index];
    }

    /** Null for false, so that a format without this option has nothing to note. */
    @Nullable Boolean flag() {
      return switch (spelling(text)) {
        case "true" -> true;
        case "false" -> null;
        default -> throw wrong("true or false");
      };
    }

    double number() {
      try {
        return Double.parseDouble(text);
      } catch (NumberFormatException e) {
        throw wrong("a number");
      }
    }

    double size() {
      double size = number();
      if (!Double.isFinite(size) || size < 0) {
        throw wrong("0 or more");
      }
      return size;
    }

    private IllegalArgumentException wrong(String expected) {
      return new IllegalArgumentException(option + " is '" + text + "', but must be " + expected);
    }

    private static String spelling(String name) {
      return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
