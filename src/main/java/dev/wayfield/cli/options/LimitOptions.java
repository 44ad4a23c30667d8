package dev.wayfield.cli.options;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.streams.ServiceOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flag that sets limits on the input. */
public final class LimitOptions {
  @Option(
      names = "--limit",
      paramLabel = "NAME=N",
      split = ",",
      defaultValue = "${env:WAYFIELD_LIMIT}",
      description =
          "A limit on the input, such as via=20 or all-maps-bytes=8g; repeat it, or use commas. docs/reference/limits.md lists them (WAYFIELD_LIMIT).")
  private @Nullable List<String> given;

  public Limits limits() {
    return Limits.of(byName());
  }

  ServiceOptions applyTo(ServiceOptions options) {
    for (Map.Entry<String, Long> limit : byName().entrySet()) {
      options = options.withLimit(limit.getKey(), limit.getValue());
    }
    return options;
  }

  private Map<String, Long> byName() {
    Map<String, Long> byName = new LinkedHashMap<>();
    for (String setting : given == null ? List.<String>of() : given) {
      String[] halves = setting.split("=", 2);
      if (halves.length == 2) {
        byName.put(halves[0].strip(), value(halves[0].strip(), halves[1].strip()));
      } else if (!setting.isBlank()) {
        throw CommandException.badInput(
            "--limit takes a name and a number, such as via=20, not '" + setting + "'");
      }
    }
    return byName;
  }

  /** Only byte limits accept k, m and g. In a count, 5m could also mean five million. */
  private static long value(String name, String text) {
    try {
      long value =
          name.endsWith("-bytes") ? new SizeConverter().convert(text) : Long.parseLong(text);
      Limits.of(Map.of(name, value));
      return value;
    } catch (NumberFormatException e) {
      throw CommandException.badInput("--limit " + name + ": '" + text + "' is not a whole number");
    } catch (TypeConversionException | IllegalArgumentException e) {
      throw CommandException.badInput("--limit " + name + ": " + e.getMessage());
    }
  }
}
