package dev.wayfield.cli.options;

import dev.wayfield.client.Topics;
import picocli.CommandLine.Option;

/** The flag that chooses a deployment. */
public final class PrefixOption {
  @Option(
      names = "--prefix",
      paramLabel = "TEXT",
      defaultValue = "${env:WAYFIELD_PREFIX:-" + Topics.DEFAULT_PREFIX + "}",
      description = "Begins each topic's name (WAYFIELD_PREFIX; default wayfield.).")
  private String prefix = Topics.DEFAULT_PREFIX;

  /** Throws if no valid topic name can start with the prefix. */
  public String value() {
    return new Topics(prefix).prefix();
  }
}
