package dev.wayfield.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code wayfield} command. */
@Command(
    name = "wayfield",
    description = "A route planner that lives on Kafka.",
    mixinStandardHelpOptions = true,
    subcommands = {})
public final class Main {
  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }
}
