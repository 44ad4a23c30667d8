package dev.wayfield.cli;

import dev.wayfield.cli.service.DevCommand;
import dev.wayfield.cli.service.ServeCommand;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.vehicles.Vda5050Command;
import java.util.List;

/**
 * Configures the program's logging. The configuration file has a name that Logback does not load by
 * itself, so a program that embeds this jar keeps its own.
 */
final class Logging {
  /**
   * These commands log their start, their assigned partitions and their stop. Others log only
   * warnings.
   */
  private static final List<Class<?>> SERVERS =
      List.of(ServeCommand.class, DevCommand.class, Vda5050Command.class);

  private Logging() {}

  /** Runs before the arguments are parsed, since parsing may already load a class that logs. */
  static void configure(List<Class<?>> commands, List<String> args) {
    if (args.contains("--verbose") || args.contains("-v")) {
      setUnlessGiven("wayfield.log", "DEBUG");
      setUnlessGiven("wayfield.log.libraries", "INFO");
      setUnlessGiven("wayfield.log.depth", "full");
    } else if (SERVERS.containsAll(commands)) {
      setUnlessGiven("wayfield.log", "INFO");
    } else if (commands.stream().allMatch(command -> command.isAnnotationPresent(Offline.class))) {
      setUnlessGiven("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
      setUnlessGiven("slf4j.internal.verbosity", "WARN");
    }
    setUnlessGiven("logback.configurationFile", "dev/wayfield/cli/logging.xml");
  }

  private static void setUnlessGiven(String property, String value) {
    System.getProperties().putIfAbsent(property, value);
  }
}
